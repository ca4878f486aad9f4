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


def may_hold_secret(url: str) -> bool:
    """Cameras take passwords before the host, in the query, and as `password=` in the path."""
    return bool(re.search(r"[@=?]|//[^/]*:[^/]*[^/0-9\]]", url))


def public_name(url: str) -> str:
    """The scheme and the host, where they can be told from a password for certain."""
    plain = re.fullmatch(r"(\w+://)(?:[^/?#]*@)?([\w.-]+|\[[0-9a-fA-F:]+\])(:[0-9]+)?([/?][^@]*)?", url)
    return f"{plain[1]}{plain[2]}{plain[3] or ''}" if plain else "The stream"


class Stream:
    def __init__(self, url: str) -> None:
        scheme, mark, rest = url.partition("://")
        self._url = scheme.lower() + mark + rest
        self.name = public_name(self._url)
        self.endless = True
        self._started_at = time.perf_counter()

    @property
    def shareable_url(self) -> str:
        """The URL if it can be saved, or else nothing."""
        return "" if may_hold_secret(self._url) else self._url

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
