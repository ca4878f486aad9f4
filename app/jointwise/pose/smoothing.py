"""Steady landmarks without lag."""

import math

from jointwise.pose.landmarks import Pose

_RESTING_CUTOFF_HZ = 0.8
_CUTOFF_HZ_PER_SQUARED_SIZE = 1500.0
_VISIBILITY_SETTLES_S = 0.05


def smooth(previous: Pose, current: Pose, elapsed_s: float) -> Pose:
    """A low-pass filter that opens as a landmark moves away, in the manner of the 1€ filter.

    Jitter of a hundredth of the torso is held still, and a move of a tenth passes almost whole.
    """
    change = current.landmarks - previous.landmarks
    distance_squared = (change[:, :2] ** 2).sum(1, keepdims=True) / current.size**2
    response = math.tau * elapsed_s * (_RESTING_CUTOFF_HZ + _CUTOFF_HZ_PER_SQUARED_SIZE * distance_squared)
    change[:, :3] *= response / (1 + response)
    change[:, 3] *= elapsed_s / (elapsed_s + _VISIBILITY_SETTLES_S)
    landmarks = previous.landmarks + change
    landmarks[:, 3] *= current.landmarks[:, 3] > 0
    return Pose(landmarks)
