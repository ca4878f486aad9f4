"""The machine's own cameras."""

import sys
import threading
import time
from collections.abc import Generator
from dataclasses import dataclass

import cv2
lazy from cv2_enumerate_cameras import enumerate_cameras

from jointwise.video.container import VideoError
from jointwise.video.frame import Frame
from jointwise.video.reading import open_capture, read_frames

# On Windows, Media Foundation can take many seconds to open a camera, and lists no virtual ones.
_BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
_PERMISSION = {
    "win32": "allow desktop apps in Settings > Privacy & security > Camera",
    "darwin": "allow your terminal in System Settings > Privacy & Security > Camera",
}.get(sys.platform, "check that your user is in the video group")
NO_CAMERA = f"No camera was found. Plug one in, or {_PERMISSION}."
_UNUSED_INDEX = 99
# Uncompressed, USB 2 carries only about ten frames of 720p a second. V4L2 keeps the rate that it fell back
# to, so it needs the format before the size. DirectShow drops the format with the size, so it needs it after.
_MJPG = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
_SIZE = ((cv2.CAP_PROP_FRAME_WIDTH, 1280), (cv2.CAP_PROP_FRAME_HEIGHT, 720))
_MODE = (_MJPG, (cv2.CAP_PROP_FPS, 30), *_SIZE, _MJPG)


@dataclass(frozen=True)
class CameraInfo:
    index: int
    name: str


def list_cameras() -> list[CameraInfo]:
    """It turns no camera on. Cameras of the same make are told apart by a number."""
    found = sorted(enumerate_cameras(_BACKEND), key=lambda camera: camera.index)
    names = [camera.name for camera in found]
    twins = [names[:place].count(name) for place, name in enumerate(names)]
    return [
        CameraInfo(camera.index, f"{camera.name} ({earlier + 1})" if earlier else camera.name)
        for camera, earlier in zip(found, twins, strict=True)
    ]


def ask_permission() -> None:
    """Call on the main thread: macOS shows its prompt for no other.

    OpenCV asks before it looks the number up, so a camera that does not exist keeps this from blocking.
    """
    if sys.platform == "darwin":
        open_capture(_UNUSED_INDEX, _BACKEND, []).release()


class Camera:
    """`which` is a number, a name, or None for the first. A name holds when replugging changes the number."""

    endless = True

    def __init__(self, which: int | str | None = None) -> None:
        self.which = which
        self.name = which if isinstance(which, str) else "Camera" if which is None else f"Camera {which}"
        self._started_at = time.perf_counter()

    def frames(self, stop: threading.Event) -> Generator[Frame]:
        cameras = list_cameras()
        listed = next((camera for camera in cameras if self.which in (None, camera.index, camera.name)), None)
        if listed is None and isinstance(self.which, str):
            raise self._missing(cameras)
        self.name = listed.name if listed else self.name
        capture = open_capture(listed.index if listed else self.which or 0, _BACKEND, [])
        try:
            if not capture.isOpened():
                raise self._refused() if listed else self._missing(cameras)
            for setting, value in _MODE:
                capture.set(setting, value)
            frame = None
            for frame in read_frames(capture, self._started_at, stop):
                yield frame
        finally:
            capture.release()
        if not stop.is_set():
            raise (
                VideoError(f"{self.name} stopped giving pictures. Check its cable.")
                if frame
                else self._refused()
            )

    def _missing(self, cameras: list[CameraInfo]) -> VideoError:
        if not cameras:
            return VideoError(NO_CAMERA)
        others = ", ".join(f"{camera.index} ({camera.name})" for camera in cameras)
        return VideoError(f"{self.name} is not connected. Plug it in, or choose from: {others}.")

    def _refused(self) -> VideoError:
        return VideoError(
            f"{self.name} is busy or not allowed. Close other programs that use it, or {_PERMISSION}."
        )
