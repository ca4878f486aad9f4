"""People's landmarks over time."""

from array import array
from dataclasses import dataclass

import numpy as np

from jointwise.pose.landmarks import Person, Pose
from jointwise.video.file import VideoInfo

# Longer gaps are not bridged: the person counts as unseen.
MAX_GAP_S = 0.55
_EDGE_S = 0.1
_MIN_TRACK_POSES = 3


@dataclass(frozen=True, eq=False)
class Track:
    """`times_s` [T] rises; `landmarks` is [T, 33, 4], each row as in `Pose`.

    Times are the video's own. `time_scale` is the real seconds in one of them.
    """

    person: int
    times_s: np.ndarray
    landmarks: np.ndarray
    time_scale: float = 1.0

    def __post_init__(self) -> None:
        if not len(self.times_s) or self.landmarks.shape != (len(self.times_s), 33, 4):
            raise ValueError(f"{len(self.times_s)} times do not fit landmarks of {self.landmarks.shape}.")

    @property
    def start_s(self) -> float:
        return float(self.times_s[0])

    @property
    def end_s(self) -> float:
        return float(self.times_s[-1])

    @property
    def tracked_s(self) -> float:
        """The time in view, without the gaps."""
        gaps_s = np.diff(self.times_s)
        return float(gaps_s[gaps_s * self.time_scale <= MAX_GAP_S].sum())

    def resample(self, times_s: np.ndarray) -> np.ndarray:
        """Interpolated landmarks [len(times_s), 33, 4], with visibility 0 where the person is unseen."""
        after = np.searchsorted(self.times_s, times_s).clip(0, len(self.times_s) - 1)
        before = (after - 1).clip(0)
        since_s, until_s = times_s - self.times_s[before], self.times_s[after] - times_s
        gap_s = since_s + until_s
        bridged = (since_s >= 0) & (until_s >= 0) & (gap_s > 0) & (gap_s * self.time_scale <= MAX_GAP_S)
        nearer_after = np.abs(until_s) <= np.abs(since_s)
        share = np.where(bridged, since_s / np.maximum(gap_s, 1e-9), nearer_after).astype(np.float32)
        first = self.landmarks[before]
        landmarks = first + share[:, None, None] * (self.landmarks[after] - first)
        near = np.minimum(np.abs(since_s), np.abs(until_s)) * self.time_scale < _EDGE_S - 1e-6
        landmarks[~(bridged | near), :, 3] = 0
        return landmarks

    def pose_at(self, time_s: float) -> Pose | None:
        if max(self.start_s - time_s, time_s - self.end_s) * self.time_scale > _EDGE_S:
            return None
        pose = Pose(self.resample(np.array([time_s]))[0])
        return pose if pose.seen.any() else None


@dataclass(frozen=True)
class VideoTracks:
    video: VideoInfo
    tracks: list[Track]


class TrackRecorder:
    """Collects a tracker's output."""

    def __init__(self, time_scale: float = 1.0) -> None:
        self._time_scale = time_scale
        self._open: dict[int, tuple[array[float], bytearray]] = {}

    def add(self, time_s: float, people: list[Person]) -> None:
        for person in people:
            times_s, landmarks = self._open.setdefault(person.id, (array("d"), bytearray()))
            times_s.append(time_s)
            landmarks += person.pose.landmarks.tobytes()

    def tracks(self) -> list[Track]:
        """A copy of the tracks so far, without the flickers that are too brief to be people."""
        return [
            Track(
                person,
                np.array(times_s),
                np.frombuffer(bytes(landmarks), np.float32).reshape(-1, 33, 4),
                self._time_scale,
            )
            for person, (times_s, landmarks) in self._open.items()
            if len(times_s) >= _MIN_TRACK_POSES
        ]
