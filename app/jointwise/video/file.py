"""A video file as upright frames, timed from the first one."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter
from av.video.stream import VideoStream

from jointwise.video.container import VideoError, main_stream, open_container
from jointwise.video.frame import WORKING_SIDE_PX, Frame, fit_within

_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}
_SAME_TIME_S = 1e-4
_CLOCK_RESET_S = 1.0
_MISSING_TAIL_S = 0.5


@dataclass(frozen=True)
class VideoInfo:
    """Width and height are as shown: upright, with square pixels. `partial` marks a cut-off file."""

    duration_s: float
    width: int
    height: int
    partial: bool = False


class VideoFile:
    """Each call of `frames` reads on its own, so threads can share one object."""

    def __init__(self, path: Path, decoder_threads: int = 2) -> None:
        self.path = path
        self._decoder_threads = decoder_threads
        with open_container(path) as container:
            stream = main_stream(container, path)
            first = next(_decode(stream, _packets(container, stream)), None)
            if first is None:
                raise VideoError(f"{path} has no frame that can be read. Copy or record it again.")
            self._tick_s = float(stream.time_base)
            self._origin = first.pts or 0
            self._timestamped = first.pts is not None
            rate_hz = float(stream.average_rate or stream.guessed_rate or 0)
            # Browsers write 1000 here.
            self._step_s = 1 / rate_hz if 0 < rate_hz < 500 else 1 / 30
            self._rotation = round(first.rotation / 90) * 90 % 360
            width = round(first.width * float(stream.sample_aspect_ratio or 1))
            self._stored_size = (width, first.height)
            self._declared_s = _declared_duration_s(container, stream)
        self._read_to_s: float | None = None

    @property
    def info(self) -> VideoInfo:
        """The header's duration until `frames` has reached the end, and the real one from then on."""
        width, height = self._stored_size[::-1] if self._rotation % 180 else self._stored_size
        if self._read_to_s is None:
            return VideoInfo(self._declared_s or float(self.frame_times_s[-1]) + self._step_s, width, height)
        missing_s = self._declared_s - self._read_to_s
        return VideoInfo(self._read_to_s, width, height, missing_s > max(_MISSING_TAIL_S, 3 * self._step_s))

    @cached_property
    def frame_times_s(self) -> np.ndarray:
        """The time of every frame. It takes one pass over the file, without decoding."""
        with open_container(self.path) as container:
            stream = main_stream(container, self.path)
            stamps = [packet.pts for packet in _packets(container, stream) if not packet.is_discard]
        known = sorted(pts for pts in stamps if pts is not None and pts >= self._origin)
        clock = _Clock(self._origin, self._tick_s, self._step_s)
        return np.array([clock.time_s(pts) for pts in (known if known and None not in stamps else stamps)])

    def frames(
        self, *, start_s: float = 0.0, rate_hz: float | None = None, side_px: int | None = WORKING_SIDE_PX
    ) -> Generator[Frame]:
        """Frames from the one on show at `start_s`, no larger than `side_px`.

        With `rate_hz`, only the frame nearest to each tick is converted and returned.
        """
        reformatter = VideoReformatter()
        width, height = fit_within(*self._stored_size, side_px)
        last_tick = -1
        for time_s, picture in self._pictures_from(start_s, rate_hz):
            if rate_hz:
                tick = self._tick(time_s, rate_hz)
                if tick == last_tick:
                    continue
                last_tick = tick
            rgb = reformatter.reformat(picture, width, height, "rgb24", threads=1).to_ndarray()
            yield Frame(time_s, cv2.rotate(rgb, _TURNS[self._rotation]) if self._rotation else rgb)

    def frame_at(self, time_s: float, side_px: int | None = WORKING_SIDE_PX) -> Frame:
        """The frame that reading in order would show at that time."""
        frames = self.frames(start_s=time_s, side_px=side_px)
        try:
            return next(frames)
        finally:
            frames.close()

    def _tick(self, time_s: float, rate_hz: float) -> int:
        return math.floor((time_s + min(self._step_s, 1 / rate_hz) / 2 - _SAME_TIME_S) * rate_hz)

    def _pictures_from(self, start_s: float, rate_hz: float | None) -> Iterator[tuple[float, av.VideoFrame]]:
        # A seek can land late where the index is poor, so step back until it does not.
        back_s = 0.0
        while True:
            seek_s = max(start_s - back_s, 0.0) if self._timestamped else 0.0
            pictures = self._pictures(seek_s, start_s, rate_hz)
            shown = next(pictures, None)
            if seek_s == 0 or (shown and shown[0] <= start_s + _SAME_TIME_S):
                break
            pictures.close()
            back_s = 4 * back_s + 1
        if shown is None:
            raise VideoError(f"{self.path} can no longer be read. Open it again.")
        for following in pictures:
            if following[0] > start_s + _SAME_TIME_S:
                yield from (shown, following)
                yield from pictures
                return
            shown = following
        yield shown

    def _pictures(
        self, seek_s: float, start_s: float, rate_hz: float | None
    ) -> Generator[tuple[float, av.VideoFrame]]:
        clock = _Clock(self._origin, self._tick_s, self._step_s)
        end_s = 0.0

        def passing_over_unneeded(stream: VideoStream, packets: Iterator[av.Packet]) -> Iterator[av.Packet]:
            nonlocal end_s
            can_skip = _marks_unreferenced_frames(stream)
            for packet in packets:
                unneeded = False
                if packet.pts is not None and packet.duration and not packet.is_discard:
                    time_s = (packet.pts - self._origin) * self._tick_s
                    length_s = packet.duration * self._tick_s
                    end_s = max(end_s, time_s + length_s)
                    earlier_s = time_s - max(length_s, self._step_s)
                    unneeded = time_s < start_s - _CLOCK_RESET_S - length_s or (
                        rate_hz is not None and self._tick(earlier_s, rate_hz) == self._tick(time_s, rate_hz)
                    )
                if can_skip:
                    stream.cctx.skip_frame = "NONREF" if unneeded else "DEFAULT"
                yield packet

        with open_container(self.path) as container:
            stream = main_stream(container, self.path)
            stream.cctx.thread_type = "AUTO"
            stream.cctx.thread_count = self._decoder_threads
            if seek_s > 0:
                try:
                    container.seek(self._origin + round(seek_s / self._tick_s), stream=stream)
                except av.FFmpegError:
                    return
            for picture in _decode(stream, passing_over_unneeded(stream, _packets(container, stream))):
                yield clock.time_s(picture.pts), picture
        if seek_s == 0:
            self._read_to_s = end_s if end_s > clock.last_s else clock.last_s + self._step_s


class _Clock:
    """Turns timestamps that may be missing, repeated or reset into times that always rise."""

    def __init__(self, origin: int, tick_s: float, step_s: float) -> None:
        self._tick_s, self._step_s = tick_s, step_s
        self._offset_s = -origin * tick_s
        self.last_s = -step_s

    def time_s(self, pts: int | None) -> float:
        time_s = self.last_s + self._step_s if pts is None else pts * self._tick_s + self._offset_s
        if time_s < self.last_s - _CLOCK_RESET_S:
            self._offset_s += self.last_s + self._step_s - time_s
            time_s = self.last_s + self._step_s
        elif time_s <= self.last_s + _SAME_TIME_S:
            # Half a step, so that the real timestamps catch up.
            time_s = self.last_s + self._step_s / 2
        self.last_s = max(time_s, 0.0)
        return self.last_s


def _declared_duration_s(container: InputContainer, stream: VideoStream) -> float:
    if container.format.name == "avi" and stream.frames:
        return stream.frames * float(stream.time_base)  # Its duration is a guess once the file is cut.
    if stream.duration:
        return stream.duration * float(stream.time_base)
    start_s = (stream.start_time or 0) * float(stream.time_base)
    if "DURATION" in stream.metadata:  # Matroska's own tag; the container's figure covers the sound too.
        hours, minutes, seconds = map(float, stream.metadata["DURATION"].split(":"))
        return 3600 * hours + 60 * minutes + seconds - start_s
    return max((container.duration or 0) / av.time_base - start_s, 0.0)


def _marks_unreferenced_frames(stream: VideoStream) -> bool:
    if stream.cctx.name == "hevc":
        # With several temporal layers, a higher layer may still refer to a "non-reference" frame.
        header = stream.cctx.extradata or b""
        return len(header) > 21 and header[0] == 1 and header[21] >> 3 & 7 == 1
    return stream.cctx.name == "h264" and stream.container.format.name != "avi"


def _packets(container: InputContainer, stream: VideoStream) -> Iterator[av.Packet]:
    try:
        yield from (packet for packet in container.demux(stream) if packet.size)
    except av.FFmpegError:
        return  # A cut-off file gives its readable part.


def _decode(stream: VideoStream, packets: Iterator[av.Packet]) -> Iterator[av.VideoFrame]:
    for packet in chain(packets, [None]):
        try:
            yield from stream.decode(packet)
        except av.FFmpegError:
            continue  # One damaged frame does not end the video.
