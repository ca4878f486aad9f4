import subprocess
import sys
from contextlib import closing
from itertools import islice

import cv2
import numpy as np
import pytest

from clips import pictures_at
from jointwise.pose.landmarks import HIPS, SHOULDERS
from jointwise.pose.opening import open_engine
from jointwise.pose.settings import EngineName, PoseSettings
from jointwise.pose.tracker import Tracker
from jointwise.video.file import VideoFile
from jointwise.video.frame import Frame
from jointwise.workflows.demo import DEMO_CLIP


@pytest.fixture(scope="module")
def tuned():
    with closing(open_engine(PoseSettings())) as engine:
        yield engine


def tracked(engine, pictures):
    tracker = Tracker(engine)
    return [tracker.update(Frame(index / 10, picture)) for index, picture in enumerate(pictures)]


def median_gap(tuned, path):
    """In torso lengths, over the frames on which PoseLandmarker finds somebody."""
    tuned.reset()
    gaps = []
    with closing(open_engine(PoseSettings(EngineName.MEDIAPIPE, max_people=1))) as stock:
        for frame in islice(VideoFile(path).frames(), 50):
            poses = tuned.find(frame)
            for reference in stock.find(frame):
                torso = np.hypot(*(reference.points[SHOULDERS].mean(0) - reference.points[HIPS].mean(0)))
                apart = [np.hypot(*(pose.points - reference.points)[reference.seen].T) for pose in poses]
                gaps.append(min(map(np.median, apart), default=np.inf) / torso)
    assert len(gaps) > 20
    return np.median(gaps)


def test_the_engines_agree_on_the_drawn_figure(tuned):
    assert median_gap(tuned, DEMO_CLIP) < 0.03


@pytest.mark.parametrize("name", ["portrait_squats_5fps.mp4", "walk_then_fall_720p.mp4"])
def test_the_engines_agree_on_real_video(tuned, shared, name):
    assert median_gap(tuned, shared / "data/video/scenes" / name) < 0.04


@pytest.mark.parametrize("corner", [(20, 30), (300, 560), (570, 1040)])
def test_a_person_of_a_sixth_of_the_height_is_found_within_a_second(tuned, corner):
    small = [
        cv2.resize(each, (236, 133), interpolation=cv2.INTER_AREA)
        for each in pictures_at(DEMO_CLIP, np.arange(10) / 10)
    ]
    top, left = corner
    margins = ((top, 720 - 133 - top), (left, 1280 - 236 - left), (0, 0))
    pictures = [np.pad(each, margins, "edge") for each in small]
    (person,) = tracked(tuned, [np.full_like(pictures[0], pictures[0][0, 0])] * 20 + pictures)[-1]
    assert person.pose.box[3] - person.pose.box[1] < 0.16
    assert person.pose.torso_centre * 720 == pytest.approx((left + 118, top + 60), abs=25)


def test_people_looked_at_side_by_side_get_the_poses_that_they_get_in_turn(tuned):
    places = [pictures_at(DEMO_CLIP, start_s + np.arange(10) / 10) for start_s in (0, 2, 4)]
    pictures = [
        np.hstack([each[:, each.shape[1] // 4 : -each.shape[1] // 4] for each in row])
        for row in zip(*places, strict=True)
    ]
    with closing(open_engine(PoseSettings(), lanes=2)) as laned:
        in_turn, side_by_side = (tracked(engine, pictures)[-1] for engine in (tuned, laned))
    assert len(in_turn) == 3
    for one, other in zip(in_turn, side_by_side, strict=True):
        assert one.pose.points == pytest.approx(other.pose.points, abs=0.005)


def test_a_cut_ends_the_tracks(tuned):
    pictures = pictures_at(DEMO_CLIP, np.arange(20) / 10)
    elsewhere = [np.roll(each, 70, 1) // np.uint8([1, 2, 3]) for each in pictures[10:]]
    people = tracked(tuned, pictures[:10] + elsewhere)
    assert [[person.id for person in people[frame]] for frame in (2, 9, 12, 19)] == [[1], [1], [2], [2]]


@pytest.mark.skipif(sys.platform != "linux", reason="is about Linux's signal stacks")
def test_ctrl_c_is_survived_after_engines_were_dropped():
    script = """
import gc, signal
from jointwise.pose.opening import open_engine
from jointwise.pose.settings import PoseSettings
first, second = open_engine(PoseSettings()), open_engine(PoseSettings())
del first, second
gc.collect()
try:
    signal.raise_signal(signal.SIGINT)
except KeyboardInterrupt:
    print("interrupted")
"""
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
        == "interrupted\n"
    )
