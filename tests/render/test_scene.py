import numpy as np
import pytest
from PyQt6.QtGui import QFontMetrics

from jointwise.pose.landmarks import Pose
from jointwise.recognition.segments import Segment
from jointwise.render.figures import Figure, Look
from jointwise.render.palette import evidence_colour, person_colour
from jointwise.render.scene import annotated
from jointwise.video.frame import Frame
from stick_figures import STANDING, landmarks_of
from windows import pixels_of

pytestmark = pytest.mark.usefixtures("qapp")
GREY = Frame(0, np.full((400, 800, 3), 128, np.uint8))
POSE = Pose(landmarks_of(STANDING))


def drawn(*figures, **look):
    return annotated(GREY, list(figures), Look(**look)).rgb


def doing(action):
    return Figure(1, POSE, Segment(1, action, 0, 1, 0.9))


def tag_of(rgb):
    above_the_head = rgb[:62]
    columns = np.flatnonzero(pixels_of(person_colour(1), above_the_head).any(0))
    return above_the_head[:, columns[0] : columns[-1] + 1], columns.mean()


def test_each_person_has_a_colour():
    rgb = drawn(Figure(1, POSE), Figure(2, Pose(landmarks_of(STANDING + np.array([0.8, 0])))))
    for person, middle_px in ((1, 240), (2, 560)):
        assert np.nonzero(pixels_of(person_colour(person), rgb))[1].mean() == pytest.approx(middle_px, abs=10)


def test_hidden_joints_are_not_drawn():
    landmarks = landmarks_of(STANDING)
    landmarks[25:, 3] = 0
    below_the_hips = slice(230, None)
    assert (drawn(Figure(1, POSE))[below_the_hips] != 128).any()
    assert (drawn(Figure(1, Pose(landmarks)))[below_the_hips] == 128).all()


def test_a_mirror_turns_the_picture_and_the_figure_but_not_the_text():
    (tag, at), (mirrored, mirrored_at) = (
        tag_of(drawn(doing("phone_call"), mirror=on)) for on in (False, True)
    )
    assert mirrored_at == pytest.approx(800 - at, abs=3)
    assert (
        np.abs(tag.astype(int) - mirrored).mean() < 0.2 * np.abs(tag.astype(int) - mirrored[:, ::-1]).mean()
    )
    ramp = Frame(0, np.tile(np.arange(200, dtype=np.uint8)[None, :, None], (100, 1, 3)))
    assert (annotated(ramp, [], Look(mirror=True)).rgb == ramp.rgb[:, ::-1]).all()


def test_markup_in_a_name_is_drawn_as_text():
    assert tag_of(drawn(doing("<b>x</b>")))[0].shape[1] > tag_of(drawn(doing("x")))[0].shape[1] + 30


@pytest.mark.parametrize(("one", "other"), [("挥手", "跳跃"), ("волна", "взмах"), ("قفز", "رقص")])
def test_any_script_is_drawn_with_its_own_letters(qapp, one, other):
    if not QFontMetrics(qapp.font()).inFontUcs4(ord(one[0])):
        pytest.skip(f"needs a font for {one}")
    assert (drawn(doing(one)) != drawn(doing(other))).any()


def test_evidence_and_trails_are_drawn_only_when_asked_for():
    trail = np.array([np.column_stack([STANDING + np.array([x, 0]), np.ones(13)]) for x in (0.6, 0.3, 0)])
    figure = Figure(1, POSE, evidence=np.eye(13)[5], trail=trail)
    assert (drawn(figure) == drawn(Figure(1, POSE))).all()
    hot = np.argwhere(pixels_of(evidence_colour(1), drawn(figure, evidence=True)))
    assert hot[:, ::-1].mean(0) == pytest.approx(400 * STANDING[5], abs=25)
    assert (drawn(figure, trails=True)[:, 320:400] != 128).any()
