"""Opening a video file with FFmpeg, and nothing but that file."""

import os
import re
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from jointwise.errors import URL_IS_NO_FILE, JointwiseError

MAX_FRAME_PIXELS = 8192 * 8192
# Playlists (hls, dash, concat, sdp) are left out: they would open other files and URLs.
_FORMATS = "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,gif,mxf,dv,h264,hevc,m4v,mpegvideo,ivf,yuv4mpegpipe"


class VideoError(JointwiseError):
    """A file, camera or stream gives no picture."""


def check_readable(path: Path) -> None:
    # A Path keeps one of the two slashes. os.path does not raise on a name that is too long.
    if re.match(r"[\w+.]{2,}:[/\\]", str(path)) and not os.path.lexists(path):
        raise VideoError(URL_IS_NO_FILE)
    if not path.exists():
        raise VideoError(f"{path} does not exist. Check the path.")
    if not path.is_file():
        raise VideoError(f"{path} is not a file. Choose a video file.")
    if path.stat().st_size == 0:
        raise VideoError(f"{path} is empty. Copy or record it again.")
    if not os.access(path, os.R_OK):
        raise VideoError(f"{path} may not be read. Check its permissions.")


def open_container(path: Path) -> InputContainer:
    check_readable(path)
    try:
        return av.open(
            f"file:{path.absolute()}",
            container_options={"format_whitelist": _FORMATS, "protocol_whitelist": "file"},
        )
    except av.FFmpegError as error:
        raise VideoError(
            f"{path} is not a video, or was cut off before its index was written. "
            "Check that it plays in a video player."
        ) from error


def main_stream(container: InputContainer, path: Path) -> VideoStream:
    """The largest moving picture: cameras add previews, and music files add a cover."""
    streams = [
        stream
        for stream in container.streams.video
        if stream.cctx is not None and not stream.disposition & Disposition.attached_pic
    ]
    if not streams:
        raise VideoError(f"{path} holds no video that can be decoded. Convert it to MP4 (H.264).")
    stream = max(streams, key=lambda stream: stream.cctx.width * stream.cctx.height)
    width, height = stream.cctx.width, stream.cctx.height
    if width * height > MAX_FRAME_PIXELS:
        raise VideoError(f"{path} is {width}×{height}; the limit is 8192×8192 pixels. Scale it down.")
    return stream
