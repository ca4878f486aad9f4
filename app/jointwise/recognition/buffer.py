"""One person's last few seconds."""

from collections import deque

import numpy as np

from jointwise.pose.landmarks import Pose
from jointwise.pose.tracks import MAX_GAP_S, Track
from jointwise.recognition.joints import joints_at


class RollingBuffer:
    def __init__(self, person: int, rate_hz: float, window_frames: int) -> None:
        self._person = person
        self._offsets_s = np.arange(1 - window_frames, 1) / rate_hz
        self._times_s: deque[float] = deque()
        self._landmarks: deque[np.ndarray] = deque()

    @property
    def last_s(self) -> float:
        return self._times_s[-1]

    def push(self, time_s: float, pose: Pose) -> None:
        self._times_s.append(time_s)
        self._landmarks.append(pose.landmarks)
        while self._times_s[0] < time_s + self._offsets_s[0] - MAX_GAP_S:
            self._times_s.popleft()
            self._landmarks.popleft()

    def track(self) -> Track:
        return Track(self._person, np.array(self._times_s), np.array(self._landmarks))

    def window(self) -> np.ndarray:
        """[frames, 13, 3], resampled by time and ending at the newest pose."""
        return joints_at(self.track(), self.last_s + self._offsets_s)
