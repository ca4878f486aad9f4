"""A video file as upright frames, timed from the first one."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import av
import numpy as np

from jointwise.video.container import VideoError, main_stream, open_container
from jointwise.video.frame import WORKING_SIDE_PX, Frame
from jointwise.video.packets import PacketReader, Skipper, last_packet_s, may_reset_its_clock
from jointwise.video.timing import SAME_TIME_S, Clock, Timing, declared_duration_s
from jointwise.video.upright import Converter, Upright

# A video counts as whole if less than this is missing.
_MISSING_S = 0.5


@dataclass(frozen=True)
class VideoInfo:
    """The size is as shown: upright, with square pixels. `partial` marks a cut-off or damaged file."""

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
            stream.cctx.thread_count = 1
            reader = PacketReader(container, stream)
            first = next(reader.decode(reader.packets()), None)
            if first is None:
                raise VideoError(f"{path} has no frame that can be read. Copy or record it again.")
            self._timing = Timing.of(stream, first)
            self._upright = Upright(first, float(stream.sample_aspect_ratio or 1))
            self._declared_s = declared_duration_s(container, stream)
            self._may_reset = may_reset_its_clock(container)
        self._as_read: VideoInfo | None = None

    @property
    def info(self) -> VideoInfo:
        """The header's duration until `frames` has reached the end, and the real one from then on."""
        return self._as_read or VideoInfo(
            self._declared_s or float(self.frame_times_s[-1]) + self._timing.step_s, *self._upright.size
        )

    @property
    def frame_times_s(self) -> np.ndarray:
        """The time of every frame. It takes one pass over the file, without decoding."""
        return self._index[0]

    def frames(
        self, *, start_s: float = 0.0, rate_hz: float | None = None, side_px: int | None = WORKING_SIDE_PX
    ) -> Generator[Frame]:
        """Frames from the one on show at `start_s`, no larger than `side_px`.

        With `rate_hz`, only the frame nearest to each tick is converted and returned.
        """
        converter = Converter()
        last_tick = -1
        for time_s, picture in self._pictures_from(start_s, rate_hz):
            if rate_hz:
                tick = self._timing.tick(time_s, rate_hz)
                if tick == last_tick:
                    continue
                last_tick = tick
            yield self._frame(time_s, picture, converter, side_px)

    def frame_at(self, time_s: float, side_px: int | None = WORKING_SIDE_PX) -> Frame:
        """The frame that reading in order would show at that time."""
        with closing(self.frames(start_s=time_s, side_px=side_px)) as frames:
            return next(frames)

    def key_frame_at(self, time_s: float, side_px: int | None = WORKING_SIDE_PX) -> Frame:
        """A frame near that time, usually the key frame before it. It comes at once, for scrubbing."""
        seek_s = time_s if time_s > 0 and self._can_seek else 0.0
        with closing(self._pictures(seek_s, 0.0, None, threads=1)) as pictures:
            found = next(pictures, None)
        if found is None:
            return self.frame_at(time_s, side_px)
        return self._frame(*found, Converter(), side_px)

    def _frame(
        self, time_s: float, picture: av.VideoFrame, converter: Converter, side_px: int | None
    ) -> Frame:
        try:
            return Frame(time_s, self._upright.rgb(picture, converter, side_px))
        except av.FFmpegError as error:
            raise VideoError(
                f"{self.path} has colours that cannot be read. Convert it to MP4 (H.264)."
            ) from error

    @property
    def _can_seek(self) -> bool:
        return self._timing.stamped and not (self._may_reset and self._index[1])

    @cached_property
    def _index(self) -> tuple[np.ndarray, bool]:
        """Every frame's time, and whether the file's own clock was reset on the way."""
        timing = self._timing
        with open_container(self.path) as container:
            reader = PacketReader(container, main_stream(container, self.path))
            stamps = [timing.stamp(packet) for packet in reader.packets() if not packet.is_discard]
        known = sorted(stamp for stamp in stamps if stamp is not None)
        if known and timing.by_decode_time:
            known = [stamp - known[0] + timing.origin for stamp in known]
        shown = [stamp for stamp in known if stamp >= timing.origin] if len(known) == len(stamps) else stamps
        clock = Clock(timing)
        return np.array([clock.time_s(stamp) for stamp in shown or [None]]), reader.clock_was_reset

    def _pictures_from(self, start_s: float, rate_hz: float | None) -> Iterator[tuple[float, av.VideoFrame]]:
        can_seek = start_s > 0 and self._can_seek
        # A seek can land late where the index is poor, so step back until it does not.
        back_s = 1.0 if self._may_reset else 0.0  # There, the first stamps after a seek can be off too.
        while True:
            seek_s = max(start_s - back_s, 0.0) if can_seek else 0.0
            pictures = self._pictures(seek_s, start_s, rate_hz, self._decoder_threads)
            shown = next(pictures, None)
            if seek_s == 0 or (shown and shown[0] <= start_s + SAME_TIME_S):
                break
            pictures.close()
            back_s = 4 * back_s + 1
        if shown is None:
            raise VideoError(f"{self.path} can no longer be read. Open it again.")
        for following in pictures:
            if following[0] > start_s + SAME_TIME_S:
                yield from (shown, following)
                yield from pictures
                return
            shown = following
        yield shown

    def _pictures(
        self, seek_s: float, start_s: float, rate_hz: float | None, threads: int
    ) -> Generator[tuple[float, av.VideoFrame]]:
        timing = self._timing
        clock, skipper = Clock(timing), Skipper(timing, start_s, rate_hz)
        with open_container(self.path) as container:
            stream = main_stream(container, self.path)
            stream.cctx.thread_type = "AUTO"
            stream.cctx.thread_count = threads
            if seek_s > 0:
                try:
                    container.seek(timing.origin + round(seek_s / timing.unit_s), stream=stream)
                except av.FFmpegError:
                    return
            reader = PacketReader(container, stream)
            for picture in reader.decode(skipper.steer(stream, reader.packets())):
                stamp = timing.stamp(picture)
                if (
                    stamp is not None or seek_s == 0 or clock.last_s >= 0
                ):  # Or there is nothing to count from.
                    yield clock.time_s(stamp), picture
        if seek_s == 0:
            decoded_to_the_end = 0 <= skipper.last_s - clock.last_s + SAME_TIME_S < _MISSING_S
            end_s = skipper.end_s if decoded_to_the_end and skipper.end_s else clock.last_s + timing.step_s
            damaged = reader.undecodable * timing.step_s > self._tolerance_s
            self._as_read = VideoInfo(end_s, *self._upright.size, damaged or self._is_cut_off_at(end_s))

    @property
    def _tolerance_s(self) -> float:
        return max(_MISSING_S, 3 * self._timing.step_s)

    def _is_cut_off_at(self, end_s: float) -> bool:
        if self._declared_s - end_s <= self._tolerance_s:
            return False
        with open_container(self.path) as container:
            # FLV and ASF declare only the longest track, which may be the sound.
            one_duration = container.format.name in ("flv", "asf")
            return not one_duration or self._declared_s - last_packet_s(container) > self._tolerance_s
