"""Whole clips of 3D motion through the virtual camera, for testing."""

import numpy as np

from jtgraphformer.training.batches import random_yaws
from jtgraphformer.training.camera import Shot, film
from jtgraphformer.training.motion import MOTION_RATE_HZ
from jtgraphformer.training.tracking_errors import as_tracked


def film_clip(
    xyz: np.ndarray, rate_hz: float, shot: Shot, random: np.random.Generator, frontal: bool = False
) -> np.ndarray:
    """[frames, 13, 3] of x, y and seen, from a steady camera that keeps the person in view.

    It stands in front of the person if `frontal`, as for a demonstration, and else anywhere.
    """
    frames = np.arange(0, len(xyz) - 0.5, MOTION_RATE_HZ / rate_hz).round().astype(int)
    shots = np.array([shot])
    yaws = random.normal(0, 0.35, 1) if frontal else random_yaws(shots, np.array([False]), random)
    joints = as_tracked(film(xyz[None, frames], shots, yaws, random, steady=True), random)[0]
    joints[~joints[..., 2].any(1)] = 0
    return joints
