"""Variations of what a camera saw: [batch, frames, 13, 3] of x, y and seen."""

import numpy as np
import torch

from jtgraphformer.features import body_size
from jtgraphformer.skeletons import BODY, HIPS, SHOULDERS
from jtgraphformer.training.anatomy import MIRRORED, middle, rotation
from jtgraphformer.training.tracking_errors import jitter, spells


def restage(joints: np.ndarray, random: np.random.Generator, crop_share: float = 0.12) -> np.ndarray:
    """The same performance from the other side, at a slant, by somebody built otherwise, or cut off."""
    count = len(joints)
    joints = joints.copy()
    mirrored = random.random(count) < 0.5
    joints[mirrored] = joints[mirrored][:, :, BODY.mirror] * MIRRORED
    metres = 0.5 / body_size(torch.from_numpy(joints)).numpy()
    warp = rotation(2, np.radians(random.normal(0, 5, count)))[:, :2, :2] * metres[:, None, None]
    warp[:, 0] *= np.exp(random.normal(0, 0.13, (count, 1)))
    points = (joints[..., :2].reshape(count, -1, 2) @ warp.mT).reshape(*joints.shape[:3], 2)
    points += random.normal(0, 0.012, (count, 1, 13, 2)) + jitter(
        points.shape, random.uniform(0, 0.01, count), random
    )
    joints[..., :2] = points
    neck, hips = (np.median(middle(points, pair)[..., 1], axis=1) for pair in (SHOULDERS, HIPS))
    cropped = (random.random(count) < crop_share) & (hips - neck > 0.3)
    bottom = np.where(cropped, neck + random.uniform(0.3, 1.2, count), np.inf)
    joints[..., 2] *= points[..., 1] < bottom[:, None, None]
    return joints


def laid_down(joints: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Turned on one side. Nearly all real landmarks of level bodies are of push-ups."""
    angles = random.choice([-1, 1], len(joints)) * random.uniform(1.2, 1.8, len(joints))
    return joints @ rotation(2, angles)[:, None]


def frozen(joints: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """One frame throughout, with the tremor that sensor noise gives a picture that has stopped."""
    count, frames = joints.shape[:2]
    fullest = (joints[..., 2].sum(2) + 3 * random.random((count, frames))).argmax(1)
    still = joints[np.arange(count), fullest][:, None].repeat(frames, 1)
    still[..., :2] += jitter((count, frames, 13, 2), np.exp(random.uniform(-8.5, -5.5, count)), random)
    return still


def degrade(joints: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Erased joints and frames, and the repeated or interpolated frames of a slow camera."""
    count, frames = joints.shape[:2]
    repeats = random.random((count, frames)) < np.where(random.random((count, 1)) < 0.08, 0.25, 0)
    shown = np.maximum.accumulate(~repeats * np.arange(frames), axis=1)
    joints = joints[np.arange(count)[:, None], shown]
    slow = random.random(count) < 0.05
    joints[slow, 1:-1:2, :, :2] = (joints[slow, :-2:2, :, :2] + joints[slow, 2::2, :, :2]) / 2
    joints[..., 2] *= ~spells((count, frames), 0.12 * (random.random(count) < 0.1), random)[..., None]
    erased = spells((count * 10, frames), 0.5 * (random.random(count * 10) < 0.025), random)
    joints[:, :, 3:, 2] *= ~erased.reshape(count, 10, frames).mT
    return joints
