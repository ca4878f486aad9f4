"""Noticing that a video has cut to another shot."""

import cv2
import numpy as np

from jointwise.video.frame import Frame

_MIN_CHANGE_LEVELS = 18.0
_JUMP = 3.0
_MAX_LIKENESS = 0.6


class CutDetector:
    """A cut changes the picture's layout all at once. A pan changes it steadily, and a lamp keeps it."""

    def __init__(self) -> None:
        self._previous: np.ndarray | None = None
        self._usual_change = 0.0

    def is_cut(self, frame: Frame) -> bool:
        previous, current = self._previous, frame.thumbnail
        self._previous = current
        if previous is None:
            return False
        if previous.shape != current.shape:
            return True
        change = cv2.norm(previous, current, cv2.NORM_L1) / current.size
        sudden = change > max(_MIN_CHANGE_LEVELS, _JUMP * self._usual_change)
        self._usual_change = max(change, 0.7 * self._usual_change)
        return sudden and _likeness(previous, current) < _MAX_LIKENESS


def _likeness(previous: np.ndarray, current: np.ndarray) -> float:
    """The best correlation over small shifts, so that a jolt of the camera is no cut."""
    margin = min(current.shape[:2]) // 8
    middle = current[margin : len(current) - margin, margin : current.shape[1] - margin]
    return float(cv2.matchTemplate(previous, middle, cv2.TM_CCOEFF_NORMED).max())
