"""Writing H.264 video in which each frame keeps its own time."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from pathlib import Path

import av
import cv2
from av.container import OutputContainer
from av.video.reformatter import Colorspace

from jointwise.video.container import main_stream, open_container
from jointwise.video.frame import Frame
from jtgraphformer.files import replacing

_TICK = Fraction(1, 90_000)
_SOUND_RATE_HZ = 48_000
_BT709 = 1


class VideoWriter:
    def __init__(
        self, output: OutputContainer, size: tuple[int, int], quality: int, sound: _Sound | None
    ) -> None:
        self._output, self._sound = output, sound
        # Without reordered frames, each packet's length is known as soon as the next one comes.
        options = {"crf": str(quality), "preset": "veryfast", "bf": "0"}
        self._stream = output.add_stream("libx264", rate=30, options=options)
        # The colour planes have half the size, so players need even sides.
        self._size = (size[0] + size[0] % 2, size[1] + size[1] % 2)
        self._stream.cctx.width, self._stream.cctx.height = self._size
        self._stream.cctx.pix_fmt = "yuv420p"
        self._stream.time_base = self._stream.cctx.time_base = _TICK
        self._stream.cctx.colorspace = _BT709
        self._last_pts = -1
        self._held: av.Packet | None = None
        self._held_for = round(1 / 30 / _TICK)

    def write(self, frame: Frame) -> None:
        rgb = frame.rgb
        if (frame.width, frame.height) != self._size:
            rgb = cv2.resize(rgb, self._size)
        picture = av.VideoFrame.from_ndarray(rgb, "rgb24").reformat(
            format="yuv420p", dst_colorspace=Colorspace.ITU709
        )
        picture.pts = self._last_pts = max(round(frame.time_s / _TICK), self._last_pts + 1)
        picture.time_base = _TICK
        self._mux(self._stream.encode(picture))
        if self._sound:
            self._sound.copy_until(frame.time_s)

    def finish(self) -> None:
        self._mux(self._stream.encode(None))
        if self._held:
            self._held.duration = self._held_for
            self._output.mux(self._held)
        if self._sound:
            self._sound.finish()

    def _mux(self, packets: list[av.Packet]) -> None:
        for packet in packets:
            if self._held:
                self._held.duration = self._held_for = (packet.pts or 0) - (self._held.pts or 0)
                self._output.mux(self._held)
            self._held = packet


class _Sound:
    """Encodes a file's sound as AAC, on a clock that starts at the file's first picture."""

    def __init__(self, source: av.container.InputContainer, path: Path, output: OutputContainer) -> None:
        video = main_stream(source, path)
        self._origin_s = float((video.start_time or 0) * video.time_base)
        self._output = output
        self._stream = output.add_stream("aac", rate=_SOUND_RATE_HZ, layout="stereo")
        # Sound is kept in step by dropping whole pieces, so they must be short.
        self._resampler = av.AudioResampler("fltp", "stereo", _SOUND_RATE_HZ, frame_size=1024)
        self._pieces = self._decode(source)
        self._samples = 0

    def copy_until(self, time_s: float) -> None:
        while self._samples <= time_s * _SOUND_RATE_HZ and (piece := next(self._pieces, None)):
            due = (
                self._samples if piece.time is None else round((piece.time - self._origin_s) * _SOUND_RATE_HZ)
            )
            if due + piece.samples / 2 < self._samples:
                continue
            while due - self._samples > piece.samples:
                silence = av.AudioFrame("fltp", "stereo", min(due - self._samples, _SOUND_RATE_HZ))
                for plane in silence.planes:
                    plane.update(bytes(plane.buffer_size))
                self._encode(silence)
            self._encode(piece)

    def finish(self) -> None:
        self.copy_until(float("inf"))
        self._output.mux(self._stream.encode(None))

    def _encode(self, piece: av.AudioFrame) -> None:
        piece.pts, piece.time_base, piece.sample_rate = (
            self._samples,
            Fraction(1, _SOUND_RATE_HZ),
            _SOUND_RATE_HZ,
        )
        self._samples += piece.samples
        self._output.mux(self._stream.encode(piece))

    def _decode(self, source: av.container.InputContainer) -> Iterator[av.AudioFrame]:
        try:
            for piece in source.decode(_sound_streams(source)[0]):
                yield from self._resampler.resample(piece)
        except av.FFmpegError, ValueError:
            return  # A cut-off file gives its readable part.


def _sound_streams(source: av.container.InputContainer) -> list[av.AudioStream]:
    return [stream for stream in source.streams.audio if stream.cctx is not None]


@contextmanager
def writing_video(
    path: Path, size: tuple[int, int], sound_from: Path | None = None, quality: int = 21
) -> Iterator[VideoWriter]:
    """The file appears, whole, when the block ends well. `quality` is x264's CRF: lower is better."""
    with replacing(path) as partial, ExitStack() as stack:
        file = stack.enter_context(partial.open("wb"))
        output = stack.enter_context(av.open(file, "w", "mp4"))
        source = stack.enter_context(open_container(sound_from)) if sound_from else None
        sound = (
            _Sound(source, sound_from, output) if sound_from and source and _sound_streams(source) else None
        )
        writer = VideoWriter(output, size, quality, sound)
        yield writer
        writer.finish()
