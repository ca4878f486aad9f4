"""Reading a camera or a stream through OpenCV."""

import os
import threading
import time
from collections.abc import Generator

import cv2

from jointwise.video.frame import WORKING_SIDE_PX, Frame, fit_within

# Some cameras fail their first reads while they wake.
_PATIENCE_S = 1.0
_MIN_STEP_S = 0.002


def open_capture(where: int | str, backend: int, options: list[int]) -> cv2.VideoCapture:
    # OpenCV and its FFmpeg print the URL that failed, password and all.
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    return cv2.VideoCapture(where, backend, options)


def read_frames(
    capture: cv2.VideoCapture, started_at: float, stop: threading.Event, paced: bool = False
) -> Generator[Frame]:
    """Frames timed by their arrival, until the picture stops. `paced` holds back those that come early."""
    read_at, last_s, lead_s = time.perf_counter(), -1.0, None
    while not stop.is_set():
        found, bgr = capture.read()
        if not found:
            if time.perf_counter() - read_at > _PATIENCE_S:
                return
            stop.wait(0.05)
            continue
        if paced:
            own_s = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            lead_s = lead_s or time.perf_counter() - own_s
            stop.wait(min(lead_s + own_s - time.perf_counter(), _PATIENCE_S))
        read_at = time.perf_counter()
        last_s = max(read_at - started_at, last_s + _MIN_STEP_S)
        size = fit_within(bgr.shape[1], bgr.shape[0], WORKING_SIDE_PX)
        yield Frame(last_s, cv2.cvtColor(cv2.resize(bgr, size), cv2.COLOR_BGR2RGB))
