"""Counting the repetitions of an action that the model has already named.

Each repeated action has a measure that peaks once a repetition, such as the height of the hands.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from jointwise.pose.landmarks import HIPS, SHOULDERS, Pose
from jointwise.pose.tracks import Track
from jointwise.recognition.segments import Segment

_ELBOWS, _WRISTS, _ANKLES = [13, 14], [15, 16], [27, 28]
# A peak must rise and fall by this share of the largest swing so far, so that a wobble is no repetition.
_SHARE_OF_LARGEST = 0.35
_CONTEXT_S = 2.0
_EDGE_S = 0.25
# Live, an action is named a moment after it begins, and a short rest does not restart the count.
_LIVE_LAG_S = 1.2
_REST_S = 4.0


def _height(landmarks: np.ndarray, joints: list[int]) -> np.ndarray:
    return -landmarks[:, joints, 1].mean(1)


def _arms_up(landmarks: np.ndarray) -> np.ndarray:
    return _height(landmarks, _ELBOWS + _WRISTS) - _height(landmarks, SHOULDERS)


def _body_low(landmarks: np.ndarray) -> np.ndarray:
    return _height(landmarks, _ANKLES) - _height(landmarks, SHOULDERS + HIPS)


def _chest_low(landmarks: np.ndarray) -> np.ndarray:
    return _height(landmarks, _WRISTS) - _height(landmarks, SHOULDERS)


def _airborne(landmarks: np.ndarray) -> np.ndarray:
    return _height(landmarks, _ANKLES)


@dataclass(frozen=True)
class _Measure:
    """`least_swing` is in torso lengths."""

    read: Callable[[np.ndarray], np.ndarray]
    least_swing: float


_MEASURES = {
    "jumping_jack": _Measure(_arms_up, 0.4),
    "squat": _Measure(_body_low, 0.2),
    "lunge": _Measure(_body_low, 0.2),
    "push_up": _Measure(_chest_low, 0.1),
    "jump": _Measure(_airborne, 0.08),
}
COUNTED_ACTIONS = frozenset(_MEASURES)


class _Peaks:
    """Counts the peaks between two times, taking poses as they come."""

    def __init__(self, action: str, torso: float, from_s: float, until_s: float = np.inf) -> None:
        self.action = action
        self.count = self.reported = 0
        self._measure = _MEASURES[action]
        self._needed = self._measure.least_swing * torso
        self._from_s, self._until_s = from_s, until_s
        self._low = np.inf
        self._high: float | None = None
        self._high_s = 0.0

    def push(self, times_s: np.ndarray, landmarks: np.ndarray) -> None:
        for time_s, value in zip(times_s.tolist(), self._measure.read(landmarks).tolist(), strict=True):
            if self._high is None:
                self._low = min(self._low, value)
                if value - self._low >= self._needed:
                    self._high, self._high_s = value, time_s
            elif value > self._high:
                self._high, self._high_s = value, time_s
            elif self._high - value >= (
                needed := max(self._needed, _SHARE_OF_LARGEST * (self._high - self._low))
            ):
                if self._from_s <= self._high_s <= self._until_s:
                    self.count += 1
                    self._needed = needed
                self._low, self._high = value, None


def _torso(landmarks: np.ndarray) -> float:
    return max(Pose(pose).size for pose in landmarks[:: max(len(landmarks) // 5, 1)])


def with_repetitions(segment: Segment, track: Track) -> Segment:
    """A segment of a counted action holds at least one repetition, even if the video cuts it short."""
    if segment.action not in COUNTED_ACTIONS:
        return segment
    return replace(segment, repetitions=max(repetitions_by(segment, track, np.inf), 1))


def repetitions_by(segment: Segment, track: Track, time_s: float) -> int:
    """How many of the segment's repetitions have peaked by that time."""
    context_s, edge_s = _CONTEXT_S / track.time_scale, _EDGE_S / track.time_scale
    around = slice(*np.searchsorted(track.times_s, [segment.start_s - context_s, segment.end_s + context_s]))
    if segment.action not in COUNTED_ACTIONS or around.start == around.stop:
        return 0
    landmarks, until_s = track.landmarks[around], min(time_s, segment.end_s + edge_s)
    peaks = _Peaks(segment.action, _torso(landmarks), segment.start_s - edge_s, until_s)
    peaks.push(track.times_s[around], landmarks)
    return peaks.count


class LiveCount:
    """One person's repetitions of what they are doing now."""

    def __init__(self) -> None:
        self._recent: list[tuple[float, np.ndarray]] = []
        self._peaks: _Peaks | None = None
        self._active_s = self.seen_s = -np.inf

    def push(self, time_s: float, pose: Pose, action: Segment | None) -> None:
        self._recent = [each for each in self._recent if time_s - each[0] < _REST_S + _LIVE_LAG_S]
        self._recent.append((time_s, pose.landmarks))
        self.seen_s = time_s
        if action is None or action.action not in COUNTED_ACTIONS:
            return
        new = [each for each in self._recent if each[0] > self._active_s]
        if not self._peaks or self._peaks.action != action.action or time_s - self._active_s > _REST_S:
            new = self._recent
            torso = _torso(np.array([landmarks for _, landmarks in new]))
            self._peaks = _Peaks(action.action, torso, action.start_s - _LIVE_LAG_S)
        if new:
            self._peaks.push(*map(np.array, zip(*new, strict=True)))
        self._active_s = time_s

    def counted(self, segment: Segment) -> Segment:
        """With the count of the whole set, which runs on over short rests."""
        if self._peaks and self._peaks.action == segment.action:
            return replace(segment, repetitions=self._peaks.count)
        return segment

    def ended(self, segment: Segment) -> Segment:
        """With the count of this segment alone, so that a set's segments add up."""
        if not self._peaks or self._peaks.action != segment.action:
            return segment
        own = max(self._peaks.count - self._peaks.reported, 1)
        self._peaks.reported += own
        return replace(segment, repetitions=own)
