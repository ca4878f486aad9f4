"""Small videos for tests, written with PyAV."""

from fractions import Fraction
from functools import cache
from itertools import islice

import av
import numpy as np

from jointwise.video.file import VideoFile
from jointwise.workflows.demo import DEMO_CLIP

INDEX_FIRST = {"movflags": "faststart"}
_BITS = 10
_OPTIONS = {
    "libx264": {"preset": "veryfast", "crf": "16", "g": "15"},
    "libx265": {"preset": "ultrafast", "crf": "16", "x265-params": "log-level=none:keyint=15:pools=none"},
    "libvpx": {"deadline": "realtime", "g": "15"},
}


def numbered_picture(number, width=160, height=96):
    """The top left is red and the top right blue. The lower half spells the number in black and white."""
    bits = 255 * (number >> np.arange(_BITS) & 1)
    picture = np.empty((height, width, 3), np.uint8)
    picture[:] = bits[np.arange(width) * _BITS // width, None]
    picture[: height // 2, : width // 2] = (220, 30, 30)
    picture[: height // 2, width // 2 :] = (30, 30, 220)
    return picture


def number_of(rgb):
    height, width, _ = rgb.shape
    bits = rgb[3 * height // 4, (2 * np.arange(_BITS) + 1) * width // (2 * _BITS), 1] > 128
    return int(bits @ (1 << np.arange(_BITS)))


def write_clip(
    path,
    pictures,
    times_s,
    *,
    rate=30,
    codec="libx264",
    pixels="yuv420p",
    options=None,
    prepare=None,
    edit_packet=None,
):
    """`prepare(container, stream)` may add tags and tracks, and `edit_packet` may spoil timestamps."""
    path.parent.mkdir(parents=True, exist_ok=True)
    tick_s = Fraction(1, rate) if path.suffix in (".avi", ".mpg", ".h264") else Fraction(1, 3000)
    with av.open(path, "w", container_options=options or {}) as container:
        stream = container.add_stream(codec, rate, _OPTIONS.get(codec, {}))
        stream.cctx.height, stream.cctx.width, _ = pictures[0].shape
        stream.cctx.pix_fmt, stream.cctx.time_base, stream.cctx.thread_count = pixels, tick_s, 1
        if prepare:
            prepare(container, stream)
        packets = []
        for picture, time_s in zip(pictures, times_s, strict=True):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture), "rgb24")
            frame.pts, frame.time_base = round(time_s / tick_s), tick_s
            packets += stream.encode(frame)
        for index, packet in enumerate(packets + stream.encode()):
            packet.duration = round(1 / (rate * tick_s))
            if edit_packet:
                edit_packet(index, packet)
            container.mux(packet)
    return path


def numbered_clip(path, frames=30, rate=30, *, first=0, times_s=None, size=(160, 96), **how):
    times_s = np.arange(frames) / rate if times_s is None else times_s
    pictures = [numbered_picture(first + index, *size) for index in range(len(times_s))]
    return write_clip(path, pictures, times_s, rate=rate, **how)


def pictures_at(video, times_s, side_px=480):
    """The pictures that `video` shows at those times."""
    frames = list(VideoFile(video).frames(side_px=side_px))
    shown = np.searchsorted([frame.time_s for frame in frames], np.asarray(times_s) + 1e-4) - 1
    return [frames[index].rgb for index in shown]


def cut_off(path, share):
    content = path.read_bytes()
    path.write_bytes(content[: int(share * len(content))])
    return path


@cache
def _waving_pictures():
    frames = VideoFile(DEMO_CLIP).frames(rate_hz=10, side_px=480)
    return [frame.rgb for frame in islice(frames, 50)]


def waving_clip(path, seconds=5):
    """The start of the demo clip, in which the drawn figure waves from 1.2 s to 4.3 s."""
    pictures = _waving_pictures()[: round(10 * seconds)]
    return write_clip(path, pictures, np.arange(len(pictures)) / 10, rate=10, options=INDEX_FIRST)
