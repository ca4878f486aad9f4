"""Whole scenes, through the default pipeline and the built-in model."""

from collections import Counter

import numpy as np
import pytest

import jointwise
from clips import pictures_at, write_clip
from jointwise.pose.landmarks import Pose
from jointwise.workflows.demo import DEMO_CLIP


@pytest.fixture(scope="module")
def analyzer():
    with jointwise.Analyzer() as analyzer:
        yield analyzer


@pytest.fixture
def scenes(shared):
    return shared / "data/video/scenes"


def at_ten_hertz(path, pictures):
    return write_clip(path, pictures, np.arange(len(pictures)) / 10, rate=10)


def main_actions(analysis):
    seconds = {}
    for segment in analysis.segments():
        seconds.setdefault(segment.person, Counter())[segment.action] += segment.end_s - segment.start_s
    return {person: own.most_common(1)[0][0] for person, own in seconds.items()}


def test_three_people_side_by_side_are_all_followed(analyzer, scenes):
    analysis = analyzer.analyze(scenes / "three_people.avi")
    counts = Counter(time_s for track in analysis.tracks for time_s in track.times_s.tolist())
    assert len(analysis.tracks) <= 4
    assert sum(count == 3 for count in counts.values()) >= 0.9 * 10 * analysis.video.duration_s


def test_two_small_people_have_their_own_actions(analyzer, scenes):
    actions = main_actions(analyzer.analyze(scenes / "two_small_people.mp4"))
    assert {"walk", "jumping_jack"} <= set(actions.values())


def test_six_visits_are_six_people_who_walk_in_and_out(analyzer, scenes):
    analysis = analyzer.analyze(scenes / "come_and_go.mp4")
    segments = analysis.segments()
    assert len(analysis.tracks) in (6, 7)
    assert sum(each.action == "walk" for each in segments) >= 10
    assert sum(each.end_s - each.start_s for each in segments if each.action != "walk") <= 3


@pytest.mark.parametrize("name", ["nobody_chrome.webm", "nobody_firefox.webm"])
def test_an_empty_recording_has_nobody(analyzer, scenes, name):
    assert analyzer.analyze(scenes / name).tracks == []


@pytest.mark.parametrize("time_s", [0.3, 8.0, 14.0])
def test_a_frozen_noisy_frame_gives_a_steady_skeleton_and_no_action(analyzer, tmp_path, time_s):
    (picture,) = pictures_at(DEMO_CLIP, [time_s], 320)
    noise = np.random.default_rng(0).normal(0, 4, (80, *picture.shape))
    analysis = analyzer.analyze(
        at_ten_hertz(tmp_path / "frozen.mp4", (picture + noise).clip(0, 255).astype("u1"))
    )
    (track,) = analysis.tracks
    assert track.landmarks[:, 11:17, :2].std(0).max() < 0.01
    assert analysis.segments() == []


def test_cut_off_at_the_waist_a_wave_is_found_and_no_leg_action(analyzer, tmp_path):
    pictures = [each[:160] for each in pictures_at(DEMO_CLIP, np.arange(200) / 10, 640)]
    analysis = analyzer.analyze(at_ten_hertz(tmp_path / "waist.mp4", pictures))
    segments = analysis.segments()
    assert not any(Pose(each).seen[25:].any() for each in analysis.tracks[0].landmarks[:50])
    assert (segments[0].action, segments[0].start_s) == ("wave", pytest.approx(1, abs=1))
    assert not {each.action for each in segments} & {
        a.name for a in analysis.spec.actions if a.needs == "legs"
    }


def test_two_people_doing_different_things_have_a_label_each(analyzer, tmp_path):
    left, right = (pictures_at(DEMO_CLIP, start_s + np.arange(50) / 10) for start_s in (0, 6))
    pictures = [
        np.hstack([one[:, 120:360], other[:, 120:360]]) for one, other in zip(left, right, strict=True)
    ]
    analysis = analyzer.analyze(at_ten_hertz(tmp_path / "two.mp4", pictures))
    from_the_left = sorted(analysis.tracks, key=lambda track: track.landmarks[0, 0, 0])
    assert [main_actions(analysis)[track.person] for track in from_the_left] == ["wave", "jumping_jack"]


def test_a_clip_shorter_than_the_window_gets_an_answer(analyzer, tmp_path):
    path = at_ten_hertz(tmp_path / "short.mp4", pictures_at(DEMO_CLIP, 2 + np.arange(12) / 10))
    assert main_actions(analyzer.analyze(path)) == {1: "wave"}
