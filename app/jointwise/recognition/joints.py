"""From MediaPipe's 33 landmarks to the model's 13 joints, at the model's rate."""

import numpy as np

from jointwise.pose.landmarks import EARS, LIMB_JOINTS, MIN_VISIBILITY
from jointwise.pose.tracks import Track
from jtgraphformer.skeletons import WRISTS

# The wrist and two knuckles of each hand. Their middle also moves in a wave made from the wrist alone.
_HANDS = [[15, 17, 19], [16, 18, 20]]


def joints_at(track: Track, times_s: np.ndarray) -> np.ndarray:
    """float32 [len(times_s), 13, 3]: x, y, and 1 where the joint is seen."""
    landmarks = track.resample(times_s)[..., [0, 1, 3]]
    joints = np.concatenate([landmarks[:, EARS].mean(1, keepdims=True), landmarks[:, LIMB_JOINTS]], axis=1)
    joints[:, WRISTS] = landmarks[:, _HANDS].mean(2)
    joints[..., 2] = joints[..., 2] >= MIN_VISIBILITY
    return joints


def joints_between(track: Track, first_s: float, last_s: float, rate_hz: float) -> np.ndarray:
    step_s = 1 / (rate_hz * track.time_scale)
    return joints_at(track, first_s + step_s * np.arange(round((last_s - first_s) / step_s) + 1))


def frame_count(track: Track, rate_hz: float) -> int:
    return round((track.end_s - track.start_s) * track.time_scale * rate_hz) + 1


def track_joints(track: Track, rate_hz: float, first_frame: int = 0) -> np.ndarray:
    """The track at an even rate of real time. Frame 0 is its first moment."""
    frames = np.arange(first_frame, frame_count(track, rate_hz))
    return joints_at(track, track.start_s + frames / (rate_hz * track.time_scale))
