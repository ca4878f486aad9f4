"""Network cameras and other streams. The URL itself goes nowhere but to OpenCV."""

import re
import threading
import time
from collections.abc import Generator

import cv2

from jointwise.video.container import VideoError
from jointwise.video.frame import Frame
from jointwise.video.reading import open_capture, read_frames

_OPTIONS = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 10_000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 5_000]


def public_part(url: str) -> str:
    """The scheme and the host, if they can be told from a password for certain, or else nothing.

    The rest is never shown or saved: cameras take passwords in the path and the query too.
    """
    plain = re.fullmatch(r"(\w+://)(?:[^/?#]*@)?([\w.-]+|\[[0-9a-fA-F:]+\])(:[0-9]+)?([/?][^@]*)?", url)
    return f"{plain[1]}{plain[2]}{plain[3] or ''}" if plain else ""


class Stream:
    def __init__(self, url: str) -> None:
        scheme, mark, rest = url.partition("://")
        self._url = scheme.lower() + mark + rest
        self.name = public_part(self._url) or "The stream"
        self.endless = True
        self._started_at = time.perf_counter()

    def frames(self, stop: threading.Event) -> Generator[Frame]:
        capture = open_capture(self._url, cv2.CAP_FFMPEG, _OPTIONS)
        try:
            if not capture.isOpened():
                raise VideoError(
                    f"{self.name} gives no video. Check the address, the user name and the password, "
                    "in which / ? # are written as %2F %3F %23."
                )
            # A file on a server, or a playlist of them, arrives faster than it plays.
            self.endless = capture.get(cv2.CAP_PROP_FRAME_COUNT) <= 1
            yield from read_frames(capture, self._started_at, stop, not self.endless or ".m3u8" in self._url)
        finally:
            capture.release()
        if self.endless and not stop.is_set():
            raise VideoError(f"{self.name} stopped sending. Check the camera and the network.")
