"""One person's 33 landmarks at one moment."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

LANDMARK_NAMES = tuple(
    """nose left_eye_inner left_eye left_eye_outer right_eye_inner right_eye right_eye_outer left_ear
    right_ear mouth_left mouth_right left_shoulder right_shoulder left_elbow right_elbow left_wrist
    right_wrist left_pinky right_pinky left_index right_index left_thumb right_thumb left_hip right_hip
    left_knee right_knee left_ankle right_ankle left_heel right_heel left_foot right_foot""".split()  # noqa: SIM905
)
NOSE = 0
EARS = [7, 8]
SHOULDERS = [11, 12]
HIPS = [23, 24]
LIMB_JOINTS = [11, 12, 13, 14, 15, 16, 23, 24, 25, 26, 27, 28]
# MediaPipe's visibility is low for the far limbs of a person seen side-on, which it still places well.
MIN_VISIBILITY = 0.15


@dataclass(frozen=True, eq=False)
class Pose:
    """`landmarks` is float32 [33, 4]: x, y, z and visibility.

    All three axes are in frame heights from the top left corner, so x runs to the aspect ratio and
    distances mean the same in every direction. A landmark outside the frame has visibility 0.
    """

    landmarks: np.ndarray

    def __post_init__(self) -> None:
        if self.landmarks.shape != (len(LANDMARK_NAMES), 4):
            raise ValueError(f"A pose has shape (33, 4), not {self.landmarks.shape}.")

    @classmethod
    def in_frame(cls, landmarks: np.ndarray, aspect: float) -> Self:
        """MediaPipe invents landmarks beyond the edge, and can call them visible."""
        landmarks = landmarks.astype(np.float32)
        x, y = landmarks[:, 0], landmarks[:, 1]
        landmarks[(x < 0) | (x > aspect) | (y < 0) | (y > 1), 3] = 0
        return cls(landmarks)

    @property
    def points(self) -> np.ndarray:
        return self.landmarks[:, :2]

    @cached_property
    def seen(self) -> np.ndarray:
        return self.landmarks[:, 3] >= MIN_VISIBILITY

    @cached_property
    def torso_centre(self) -> np.ndarray:
        return self.points[SHOULDERS + HIPS].sum(0) / 4

    @cached_property
    def size(self) -> float:
        """About the torso's length, also when the person leans toward the camera."""
        left, right, left_hip, right_hip = self.points[SHOULDERS + HIPS]
        torso = np.hypot(*(left + right - left_hip - right_hip)) / 2
        return float(max(torso, 1.3 * np.hypot(*(left - right)), 0.01))

    @cached_property
    def box(self) -> np.ndarray:
        """Left, top, right and bottom of the landmarks in view."""
        points = self.points[self.seen] if self.seen.any() else self.points
        return np.concatenate([points.min(0), points.max(0)])


@dataclass(frozen=True, eq=False)
class Person:
    """A pose with an identity that holds from frame to frame. Ids count from 1."""

    id: int
    pose: Pose
