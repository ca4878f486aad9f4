"""Anything that gives frames as they happen: a camera, a stream, or a file played at its own pace."""

import re
import threading
import time
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Protocol

from jointwise.video.camera import Camera
from jointwise.video.container import VideoError
from jointwise.video.file import VideoFile
from jointwise.video.frame import Frame
from jointwise.video.stream import Stream


class Source(Protocol):
    """`name` is safe to show and to save. An `endless` source that stops has failed and can be reopened."""

    name: str
    endless: bool

    def frames(self, stop: threading.Event) -> Generator[Frame]:
        """Each frame when it is due, with rising times. Raises VideoError with what to do."""


class PacedFile:
    endless = False

    def __init__(self, path: Path, loop: bool = False) -> None:
        self.path = path
        self.name = path.name
        self._loop = loop

    def frames(self, stop: threading.Event) -> Generator[Frame]:
        video = VideoFile(self.path)
        offset_s, started_at = 0.0, None
        while True:
            with closing(video.frames()) as frames:
                for frame in frames:
                    started_at = started_at or time.perf_counter()
                    time_s = offset_s + frame.time_s
                    if stop.wait(started_at + time_s - time.perf_counter()):
                        return
                    yield Frame(time_s, frame.rgb)
            if not self._loop:
                return
            offset_s += video.info.duration_s


def source_from(text: str | None) -> Source:
    """A camera's number, a URL or a path, as the user typed it. None is the first camera."""
    if text is None:
        return Camera()
    if _is_file(Path(text)):
        return PacedFile(Path(text))
    text = text.strip().strip("\"'")
    if number := re.fullmatch(r"(?:/dev/video)?([0-9]{1,2})", text):
        return Camera(int(number[1]))
    if "://" in text:
        return Stream(text)
    if re.search(r"[@=?]|:[^\\]", text):  # It may be a mistyped URL, so no message may repeat it.
        raise VideoError(
            "The source is neither a file nor a URL. A stream's URL starts as rtsp:// or http://."
        )
    return PacedFile(Path(text))


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # Its message would repeat a URL that is too long for a path.
        return False
