"""Where a player stands in a video, and how it is moving."""

import numpy as np

from jointwise.video.playback import frame_index

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)


class Playhead:
    """`direction` is 1 forward, -1 backward and 0 when paused."""

    def __init__(self) -> None:
        self.frame_times_s = np.zeros(0)
        self.duration_s = 0.0
        self.time_s = 0.0
        self.speed = 1.0
        self.direction = 0

    @property
    def frame(self) -> int:
        return frame_index(self.frame_times_s, self.time_s)

    def seek(self, time_s: float) -> None:
        """Before the video's length is known, any time is kept."""
        self.time_s = max(min(time_s, self.duration_s or time_s), 0.0)

    def step(self, frames: int) -> None:
        self.direction = 0
        if len(self.frame_times_s):
            self.time_s = float(
                self.frame_times_s[np.clip(self.frame + frames, 0, len(self.frame_times_s) - 1)]
            )

    def play(self, direction: int = 1) -> None:
        if direction > 0 and self.duration_s and self.time_s >= self.duration_s:
            self.time_s = 0.0
        self.direction = direction

    def shuttle(self, direction: int) -> None:
        """J and L: play that way, and faster at each further press."""
        self.speed = min(2 * self.speed, SPEEDS[-1]) if direction == self.direction else 1.0
        self.play(direction)

    def advance(self, elapsed_s: float) -> None:
        if not self.duration_s:
            return
        self.seek(self.time_s + self.direction * self.speed * elapsed_s)
        if self.time_s >= self.duration_s if self.direction > 0 else self.time_s <= 0:
            self.direction = 0


def clock_text(time_s: float, decimals: int = 0) -> str:
    """As in 1:02:03.5 and 2:03."""
    minutes, seconds = divmod(round(time_s, decimals), 60)
    hours, minutes = divmod(int(minutes), 60)
    tail = f"{seconds:0{3 + decimals if decimals else 2}.{decimals}f}"
    return f"{hours}:{minutes:02}:{tail}" if hours else f"{minutes}:{tail}"
