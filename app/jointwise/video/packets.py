"""Reading and decoding a stream's packets, through damage, and without the frames that nobody needs."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

import av
from av.container import InputContainer
from av.video.stream import VideoStream

from jointwise.video.timing import SAME_TIME_S, Timing

# H.264 and HEVC reorder at most this many frames.
_REORDER_DEPTH = 16


class PacketReader:
    """One pass over a stream. Recordings that were joined end to end are put on one clock."""

    def __init__(self, container: InputContainer, stream: VideoStream) -> None:
        self._container, self._stream = container, stream
        self.clock_was_reset = False
        self.undecodable = 0

    def packets(self) -> Iterator[av.Packet]:
        may_reset = may_reset_its_clock(self._container)
        offset, last_dts, step, end = 0, None, 1, 0
        with suppress(av.FFmpegError):  # A cut-off file gives its readable part.
            for packet in self._container.demux(self._stream):
                if may_reset and packet.pts is not None and packet.dts is not None:
                    if last_dts is not None and packet.dts < last_dts and packet.is_keyframe:
                        offset, self.clock_was_reset = end - packet.pts, True
                    elif last_dts is not None:
                        step = packet.dts - last_dts
                    last_dts = packet.dts
                    packet.pts += offset
                    packet.dts += offset
                    end = max(end, packet.pts + (packet.duration or step))
                if packet.size:
                    yield packet

    def decode(self, packets: Iterable[av.Packet]) -> Iterator[av.VideoFrame]:
        started = False
        for packet in chain(packets, [None]):
            try:
                pictures = self._stream.decode(packet)
            except av.FFmpegError:  # One damaged frame does not end the video.
                # A recording may well begin between key frames.
                self.undecodable += started
                continue
            started = started or bool(pictures)
            yield from pictures


class Skipper:
    """Tells the decoder to drop each frame that is not wanted, unless others are predicted from it.

    It also notes where the packets end, since the last frames may be among those dropped.
    """

    def __init__(self, timing: Timing, start_s: float, rate_hz: float | None) -> None:
        self._timing, self._start_s, self._rate_hz = timing, start_s, rate_hz
        self._recent_s: deque[float] = deque(maxlen=_REORDER_DEPTH)
        self.last_s = self.end_s = 0.0

    def steer(self, stream: VideoStream, packets: Iterable[av.Packet]) -> Iterator[av.Packet]:
        can_skip = _marks_unreferenced_frames(stream)
        for packet in packets:
            unwanted = False
            if packet.pts is not None and not packet.is_discard and not self._timing.by_decode_time:
                time_s = self._timing.seconds(packet.pts)
                unwanted = can_skip and self._is_outdone(time_s)
                self._recent_s.append(time_s)
                if time_s >= self.last_s:
                    length_s = (packet.duration or 0) * self._timing.unit_s
                    self.last_s, self.end_s = time_s, time_s + (length_s or self._timing.step_s)
            if can_skip:
                stream.cctx.skip_frame = "NONREF" if unwanted else "DEFAULT"
            yield packet

    def _is_outdone(self, time_s: float) -> bool:
        """Whether a frame already seen is the one to show. Packets' own durations cannot be trusted."""
        if time_s < self._start_s:
            return any(time_s < other_s <= self._start_s + SAME_TIME_S for other_s in self._recent_s)
        earlier = [other_s for other_s in self._recent_s if self._start_s <= other_s < time_s]
        if not self._rate_hz or not earlier:
            return False
        return self._timing.tick(max(earlier), self._rate_hz) == self._timing.tick(time_s, self._rate_hz)


def may_reset_its_clock(container: InputContainer) -> bool:
    return container.format.name in ("mpegts", "mpeg")


def last_packet_s(container: InputContainer) -> float:
    """The latest time on any track, counted from the file's start."""
    latest_s = 0.0
    with suppress(av.FFmpegError):
        for packet in container.demux():
            if packet.pts is not None and packet.time_base:
                latest_s = max(latest_s, packet.pts * float(packet.time_base))
    return latest_s - (container.start_time or 0) / av.time_base


def _marks_unreferenced_frames(stream: VideoStream) -> bool:
    if stream.cctx.name == "hevc":
        # With several temporal layers, a higher layer may still refer to a "non-reference" frame.
        header = stream.cctx.extradata or b""
        return len(header) > 21 and header[0] == 1 and header[21] >> 3 & 7 == 1
    return stream.cctx.name == "h264" and stream.container.format.name != "avi"
