from contextlib import closing

import cv2
import numpy as np
import pytest
from PyQt6.QtCore import Qt

from cameras import PASSWORD, ServedStream, demo_pictures
from jointwise.folders import data_folder
from jointwise.pose.settings import PoseSettings
from jointwise.render.palette import person_colour
from jointwise.video.capture import State
from jointwise.video.file import VideoFile
from jointwise.workflows.settings import Settings
from windows import Performance, answer, choose, click, click_at, pixels_of, screenshot, texts, wait

SHIRT = "#d9574a"


@pytest.fixture
def stream(open_window):
    with closing(ServedStream(demo_pictures(0, 1))) as served:
        yield served


def two_people():
    """The nearer one stands on the left."""
    near = demo_pictures(0, 1)[0][:, 160:480]
    far = cv2.copyMakeBorder(cv2.resize(near, (208, 234)), 60, 66, 56, 56, cv2.BORDER_REPLICATE)
    return np.hstack([near, far])


def point_on(stage, figure):
    return stage.placement().to_surface(figure.pose.torso_centre[None])[0].toPoint()


def test_a_visitor_sees_their_skeleton_action_and_count(qtbot, open_window):
    performance = Performance(qtbot, open_window())
    live = performance.live
    click(live, "Evidence")
    click(live, "Trails")
    assert "jumping_jack" in performance.show(demo_pictures(5, 10))
    (figure,) = live.stage.figures
    assert figure.action.repetitions in (3, 4)
    assert figure.evidence.sum() == pytest.approx(1)
    assert np.ptp(figure.trail[..., 1], axis=0).max() > 0.2
    wait(qtbot, lambda: f"jumping_jack ×{figure.action.repetitions}" in texts(live))
    assert live.scores.top[0][0] == "jumping_jack"
    assert live.strip.recent.by_person()[1][0].action == "jumping_jack"
    assert {"wave", "fall"} < {action.name for action in live.known.known}
    shown = screenshot(live.stage)
    assert pixels_of(SHIRT, shown).sum() > 2000
    assert pixels_of(person_colour(1), shown).sum() > 500


def test_somebody_cut_off_at_the_waist_is_told_to_step_back(qtbot, open_window):
    performance = Performance(qtbot, open_window())
    performance.show([demo_pictures(0, 1)[0][50:200, 190:450]] * 25)
    assert performance.live.stage.caption.startswith("Step back to show your")
    assert "legs" in performance.live.stage.caption
    performance.show(demo_pictures(0, 1))
    assert performance.live.stage.caption == ""


def test_a_click_locks_on_one_person_even_in_a_mirror(qtbot, open_window):
    performance = Performance(qtbot, open_window())
    live, stage = performance.live, performance.live.stage
    click(live, "Mirror")
    performance.show([two_people()] * 10)
    far, near = sorted(stage.figures, key=lambda figure: figure.pose.size)
    assert live.sight.focus.person == near.person
    assert point_on(stage, far).x() < point_on(stage, near).x()
    click_at(stage, point_on(stage, far))
    performance.show([two_people()] * 2)
    assert [(figure.person, figure.highlighted) for figure in stage.figures] == [(far.person, True)]
    wait(qtbot, lambda: "Unlock" in texts(live))
    click(live, "Unlock")
    performance.show([two_people()] * 2)
    assert len(stage.figures) == 2


def test_the_nearest_person_gets_the_only_place(qtbot, open_window):
    performance = Performance(qtbot, open_window(Settings(pose=PoseSettings(max_people=1))))
    only_the_far_one = two_people()
    only_the_far_one[:, :320] = only_the_far_one[:, :1]
    performance.show([only_the_far_one] * 10)
    assert [figure.pose.torso_centre[0] > 0.9 for figure in performance.live.stage.figures] == [True]
    performance.show([two_people()] * 15)
    assert [figure.pose.torso_centre[0] > 0.9 for figure in performance.live.stage.figures] == [False]


def test_pictures_are_saved_only_on_request_and_as_they_are_shown(qtbot, open_window, monkeypatch, tmp_path):
    window = open_window()
    performance = Performance(qtbot, window)
    live = performance.live
    performance.show(demo_pictures(0, 0.5))
    wait(qtbot, live.keep.isEnabled)
    answer(monkeypatch, "choose_target", None)
    click(live, "Record")
    assert not live.keep.record.isChecked()

    answer(monkeypatch, "choose_target", tmp_path / "still.png")
    click(live, "Snapshot")
    assert pixels_of(SHIRT, cv2.imread(str(tmp_path / "still.png"))[..., ::-1]).sum() > 1000
    answer(monkeypatch, "choose_target", tmp_path / "still.png" / "below a file.png")
    click(live, "Snapshot")
    assert "Check the path" in live.notice.message

    click(live, "Skeleton only")
    answer(monkeypatch, "choose_target", tmp_path / "clip.mp4")
    click(live, "Record")
    performance.show(demo_pictures(0.5, 1.5))
    assert not pixels_of(SHIRT, screenshot(live.stage)).any()
    window.close()
    frames = list(VideoFile(tmp_path / "clip.mp4").frames())
    assert [frame.time_s for frame in frames] == pytest.approx(np.arange(11) / 10, abs=1e-3)
    assert not any(pixels_of(SHIRT, frame.rgb).any() for frame in frames)
    assert pixels_of(person_colour(1), frames[-1].rgb, 70).sum() > 100
    assert sorted(path.name for path in tmp_path.iterdir()) == ["clip.mp4", "still.png"]
    assert [path.name for path in data_folder().rglob("*")] == ["preferences.json"]


def test_with_no_camera_it_offers_the_demo_and_names_a_bad_file(qtbot, open_window, monkeypatch, tmp_path):
    window = open_window()
    window.show_workspace("live")
    live = window.live
    wait(qtbot, lambda: "No camera was found" in live.stage.message)
    (tmp_path / "<b>.mp4").write_text("no video")
    answer(monkeypatch, "choose_video", tmp_path / "<b>.mp4")
    click(live, "Open a video…")
    wait(qtbot, lambda: "<b>.mp4 is not a video" in live.stage.message)
    click(live, "Play the demo")
    wait(qtbot, lambda: live.stage.figures)
    assert live.stage.message == ""


def test_the_window_outlasts_a_busy_slow_and_unplugged_camera(qtbot, open_window, cameras, stream):
    cameras[0] = ("Webcam", None)
    window = open_window()
    window.show_workspace("live")
    live = window.live
    wait(qtbot, lambda: "Webcam is busy or not allowed" in live.stage.message)

    stream.awake.clear()
    cameras[0] = ("Webcam", stream)
    choose(live.picker.menu, "Webcam")
    wait(qtbot, lambda: "Opening Webcam" in live.stage.message)
    click(live, "Trails")
    assert live.stage.look.trails
    stream.awake.set()
    wait(qtbot, lambda: live.stage.figures)
    assert live.stage.look.mirror

    stream.plugged = False
    wait(qtbot, lambda: "Check its cable. Jointwise keeps trying." in live.stage.message)
    assert live.stage.frame is None
    stream.plugged = True
    wait(qtbot, lambda: live.stage.figures)

    click(window, "Review")
    wait(qtbot, lambda: not stream.viewers)
    click(window, "Live")
    wait(qtbot, lambda: live.stage.figures and stream.viewers)
    window.close()
    wait(qtbot, lambda: not stream.viewers)


def test_settings_are_remembered_but_no_password(qtbot, open_window, cameras, stream, monkeypatch, capfd):
    cameras |= {0: ("Built in", None), 1: ("Webcam", None)}
    window = open_window()
    window.show_workspace("live")
    choose(window.live.picker.menu, "Webcam")
    click(window, "Mirror")
    click(window, "Skeleton only")
    window.set_theme("light")
    answer(monkeypatch, "ask_text", f" {stream.url} ")
    choose(window.live.picker.menu, "Stream…")
    wait(qtbot, lambda: window.live.status.state is State.PLAYING)
    shown = "".join(texts(window))
    window.close()
    saved = (data_folder() / "preferences.json").read_text()
    assert stream.host in saved
    assert PASSWORD not in saved + shown + "".join(capfd.readouterr())

    again = open_window()
    again.show_workspace("live")
    assert again.live.source.name == "Webcam"
    assert (again.live.stage.look.mirror, again.live.stage.look.picture) == (False, False)
    assert again.palette().window().color().lightness() > 200


def test_full_screen_hides_the_controls_until_escape(qtbot, open_window):
    window = open_window()
    window.show_workspace("live")
    click(window, "Full screen")
    assert window.isFullScreen()
    assert not {"Review", "Record", "Teach"} & set(texts(window))
    assert window.live.known.isVisible()
    qtbot.keyClick(window.live.stage, Qt.Key.Key_Escape)
    assert not window.isFullScreen()
    assert {"Review", "Record", "Teach"} < set(texts(window))


def test_missing_pose_networks_give_a_message_in_the_window(qtbot, open_window, tmp_path):
    window = open_window(Settings(pose=PoseSettings(networks=tmp_path)))
    window.show_workspace("live")
    wait(qtbot, lambda: "does not hold the pose networks" in window.live.stage.message)
    assert window.live.stage.message.startswith("Live has stopped")
