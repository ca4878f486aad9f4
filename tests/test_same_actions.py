"""The demo clip, saved as other cameras would save it, through the whole pipeline and the built-in model."""

from fractions import Fraction

import cv2
import numpy as np
import pytest

import jointwise
from clips import write_clip
from jointwise.video.file import VideoFile
from jointwise.workflows.demo import DEMO_CLIP

# When the figure moves, by the key frames of assets/draw_demo.py.
DRAWN = [("wave", 1.0, 4.55), ("jumping_jack", 5.75, 11.15), ("squat", 12.65, 18.95)]
ACTIONS = [(1, action) for action, *_ in DRAWN]
DURATION_S = 20.25


def at_rate(rate_hz):
    return np.arange(0, DURATION_S, 1 / rate_hz)


# The rate changes within each action, as a phone's does when the light changes.
CHANGING = np.cumsum([0, *([1 / 30] * 45 + [1 / 8] * 16 + [1 / 16] * 24) * 4])
# Each has several oddities, to save time. tests/video checks them one by one.
CAMERAS = {
    "10 fps, 90°, 10-bit HEVC": (at_rate(10), 90, (480, 270), {"codec": "libx265", "pixels": "yuv420p10le"}),
    "25 fps, 180°, odd width": (at_rate(25), 180, (479, 269), {"pixels": "yuv444p"}),
    "60 fps, 270°": (at_rate(60), 270, (480, 270), {}),
    "a changing rate, wide pixels": (CHANGING, 0, (320, 270), {}),
}


@pytest.fixture(scope="module")
def analyzer():
    with jointwise.Analyzer() as analyzer:
        yield analyzer


@pytest.fixture(scope="module")
def original(analyzer):
    return analyzer.analyze(DEMO_CLIP).segments()


@pytest.fixture(scope="module")
def frames():
    return list(VideoFile(DEMO_CLIP).frames(side_px=480))


def test_three_actions_in_a_row_are_three_segments_where_they_happen(original):
    assert [(each.person, each.action) for each in original] == ACTIONS
    for segment, (_, *times_s) in zip(original, DRAWN, strict=True):
        assert [segment.start_s, segment.end_s] == pytest.approx(times_s, abs=1)


@pytest.mark.parametrize("camera", CAMERAS)
def test_any_camera_gives_the_same_actions_at_the_same_times(analyzer, original, frames, tmp_path, camera):
    times_s, degrees, size, how = CAMERAS[camera]

    def tag(_, stream):
        stream.set_display_rotation(degrees)
        stream.cctx.sample_aspect_ratio = Fraction(480, size[0]).limit_denominator(2)

    shown = np.searchsorted([frame.time_s for frame in frames], times_s + 1e-4) - 1
    stored = [np.rot90(cv2.resize(frames[index].rgb, size), -degrees // 90) for index in shown]
    rate = round(len(times_s) / DURATION_S)
    path = write_clip(tmp_path / "clip.mov", stored, times_s, rate=rate, prepare=tag, **how)

    analysis = analyzer.analyze(path)
    assert analysis.video.width / analysis.video.height == pytest.approx(16 / 9, abs=0.01)
    found = analysis.segments()
    assert [(each.person, each.action) for each in found] == ACTIONS
    for segment, expected in zip(found, original, strict=True):
        assert (segment.start_s, segment.end_s) == pytest.approx((expected.start_s, expected.end_s), abs=0.55)
        assert segment.repetitions == expected.repetitions
