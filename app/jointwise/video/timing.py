"""What a file says about time, which may be missing, repeated, reset or false."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

import av
from av.container import InputContainer
from av.video.stream import VideoStream

SAME_TIME_S = 1e-4
_CLOCK_RESET_S = 1.0


@dataclass(frozen=True)
class Timing:
    """`origin` is the first frame's stamp, `unit_s` a stamp's unit, and `step_s` a usual frame's length."""

    origin: int
    unit_s: float
    step_s: float
    stamped: bool
    # AVI keeps no display times. Its decode times are handed out in display order.
    by_decode_time: bool

    @classmethod
    def of(cls, stream: VideoStream, first: av.VideoFrame) -> Self:
        by_decode_time = stream.container.format.name == "avi"
        origin = first.dts if by_decode_time else first.pts
        rate_hz = float((stream.average_rate if origin is not None else None) or stream.guessed_rate or 0)
        step_s = 1 / rate_hz if 0 < rate_hz < 500 else 1 / 30  # Browsers write 1000 here.
        return cls(origin or 0, float(stream.time_base), step_s, origin is not None, by_decode_time)

    def stamp(self, item: av.VideoFrame | av.Packet) -> int | None:
        return item.dts if self.by_decode_time else item.pts

    def seconds(self, stamp: int) -> float:
        return (stamp - self.origin) * self.unit_s

    def tick(self, time_s: float, rate_hz: float) -> int:
        """The first frame with a tick is the one nearest to it."""
        return math.floor((time_s + min(self.step_s, 1 / rate_hz) / 2 - SAME_TIME_S) * rate_hz)


class Clock:
    """Turns stamps, in display order, into times that always rise."""

    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self._offset_s = 0.0
        self.last_s = -timing.step_s

    def time_s(self, stamp: int | None) -> float:
        step_s = self._timing.step_s
        time_s = self.last_s + step_s if stamp is None else self._timing.seconds(stamp) + self._offset_s
        if time_s < self.last_s - _CLOCK_RESET_S:
            self._offset_s += self.last_s + step_s - time_s
            time_s = self.last_s + step_s
        elif time_s <= self.last_s + SAME_TIME_S:
            # Half a step, so that the real timestamps catch up.
            time_s = self.last_s + step_s / 2
        self.last_s = max(time_s, 0.0)
        return self.last_s


def declared_duration_s(container: InputContainer, stream: VideoStream) -> float:
    """Zero where the file does not say."""
    if container.format.name == "avi" and stream.frames:
        return stream.frames * float(stream.time_base)  # Its duration is a guess once the file is cut.
    if stream.duration:
        return stream.duration * float(stream.time_base)
    whole_s = (container.duration or 0) / av.time_base
    with suppress(KeyError, ValueError):  # Matroska's own tag; the container's figure covers the sound too.
        hours, minutes, seconds = map(float, stream.metadata["DURATION"].split(":"))
        whole_s = min(whole_s, 3600 * hours + 60 * minutes + seconds)
    return max(whole_s - (stream.start_time or 0) * float(stream.time_base), 0.0)
