"""The virtual camera: what a webcam or a film camera, placed at random, would see of 3D motion."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from scipy.ndimage import uniform_filter1d

from jtgraphformer.skeletons import ANKLES, BODY, ELBOWS, HEAD, HIPS, KNEES, SHOULDERS, WRISTS
from jtgraphformer.training.anatomy import MIRRORED, heading, middle, norm, rotation

_NEAREST_M = 0.15


class Shot(IntEnum):
    WHOLE = 0
    HALF = 1  # Cut off between the waist and the shins.
    DESK = 2  # Head and shoulders, from about half a metre.


@dataclass(frozen=True, eq=False)
class View:
    """`points` [batch, frames, 13, 2] are in metres at the person's distance, with y down.

    `depth` [batch, frames, 13] is how far each joint is behind the torso.
    `bottom` [batch] is the frame's lower edge.
    """

    points: np.ndarray
    depth: np.ndarray
    inside: np.ndarray
    bottom: np.ndarray


def film(
    xyz: np.ndarray, shots: np.ndarray, yaws: np.ndarray, random: np.random.Generator, steady: bool = False
) -> View:
    """`xyz` is [batch, frames, 13, 3]. A yaw of 0 looks at the person's front in the first frames.

    A `steady` camera is for a whole recording. It takes the front from all frames, and neither moves nor
    loses a whole person at its sides.
    """
    count, desk = len(xyz), shots == Shot.DESK

    def draw(low: float, high: float) -> np.ndarray:
        return random.uniform(low, high, count).astype(np.float32)

    xyz = _vary_build(xyz, random)
    facing = np.angle(np.exp(1j * heading(xyz if steady else xyz[:, :8])).mean(1))
    neck, hips = middle(xyz, SHOULDERS).mean(1), middle(xyz, HIPS).mean(1)
    aim = hips + np.where(desk, 1, 0.3).astype(np.float32)[:, None] * (neck - hips)
    xyz = xyz - aim[:, None, None]

    high_up = ~desk & (random.random(count) < 0.25)
    pitch = np.where(desk, draw(-28, 15), np.where(high_up, draw(15, 48), draw(-10, 18)))
    turn = rotation(2, np.radians(random.normal(0, 3, count))) @ rotation(0, np.radians(pitch))
    turn = turn @ rotation(1, yaws - facing)
    seen_from = (xyz.reshape(count, -1, 3) @ turn.mT).reshape(xyz.shape)
    torso = middle(seen_from, SHOULDERS)
    approach = torso[..., 2].max(1).clip(0)
    far = np.where(shots == Shot.HALF, draw(1, 3), np.exp(np.where(high_up, draw(0, 1.8), draw(0.4, 2.2))))
    distance = (np.where(desk, draw(0.55, 1.1), far) + approach)[:, None, None]
    # People are seldom in the middle of the picture, and perspective shows it.
    spread = np.where(high_up[:, None], (0.36, 0.14), (0.12, 0.06))
    offset = (distance[:, 0] * random.normal(0, spread).astype(np.float32))[:, None, None]
    gain = distance / (distance - seen_from[..., 2]).clip(_NEAREST_M)
    points = ((seen_from[..., :2] + offset) * gain[..., None] - offset) * np.array([1, -1], np.float32)
    may_move = ~desk & (not steady)
    points = points + _camera_motion(middle(points, SHOULDERS), may_move, random)[:, :, None]
    points *= _zoom(points.shape[1], may_move, random)[..., None, None]

    tight_shares = np.where(high_up, 0.35, 0.12) * (not steady)
    left, top, right, bottom = _edges(points, shots, tight_shares, random)[..., None, None]
    x, y = points[..., 0], points[..., 1]
    inside = (x > left) & (x < right) & (y > top) & (y < bottom)
    return View(points, torso[..., None, 2] - seen_from[..., 2], inside, bottom[:, 0, 0])


def _vary_build(xyz: np.ndarray, random: np.random.Generator) -> np.ndarray:
    def factor(spread: float) -> np.ndarray:
        return np.exp(random.normal(0, spread, (len(xyz), 1, 1, 1))).astype(np.float32)

    built = xyz.copy()
    for pair, spread in ((SHOULDERS, 0.09), (HIPS, 0.13)):
        built[:, :, pair] += (factor(spread) - 1) * (xyz[:, :, pair] - middle(xyz, pair)[:, :, None])
    built[:, :, [HEAD]] += (factor(0.12) - 1) * (xyz[:, :, [HEAD]] - middle(xyz, SHOULDERS)[:, :, None])
    spine = (middle(xyz, SHOULDERS) - middle(xyz, HIPS))[:, :, None]
    built[:, :, [HEAD, *SHOULDERS, *ELBOWS, *WRISTS]] += (1.04 * factor(0.08) - 1) * spine
    # MediaPipe shortens small people's limbs. Arms are scaled about the neck, so that hands still meet.
    for limb, root, spread in ((ELBOWS + WRISTS, SHOULDERS, 0.08), (KNEES + ANKLES, HIPS, 0.07)):
        built[:, :, limb] += (0.95 * factor(spread) - 1) * (xyz[:, :, limb] - middle(xyz, root)[:, :, None])
    mirrored = random.random(len(xyz)) < 0.5
    built[mirrored] = built[mirrored][:, :, BODY.mirror] * MIRRORED
    return built


def _camera_motion(centre: np.ndarray, may_move: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """[batch, frames, 2]: some cameras follow the person, drift or shake."""
    count = len(centre)
    moving = (may_move & (random.random(count) < 0.22))[:, None, None]
    follow = (
        random.uniform(0.3, 1.1, (count, 1, 1))
        * (1, 0.5)
        * uniform_filter1d(centre, 9, axis=1, mode="nearest")
    )
    speed = uniform_filter1d(random.normal(size=centre.shape), 12, axis=1) * (1, 0.4)
    drift = np.cumsum(speed, axis=1) * random.uniform(0, 0.3, (count, 1, 1)) ** 2
    return (moving * (drift - follow)).astype(np.float32)


def _zoom(frames: int, may_move: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """[batch, frames]"""
    count = len(may_move)
    size = may_move * (random.random(count) < 0.1) * random.uniform(0.05, 0.35, count)
    angles = random.uniform(0, 7, (count, 1)) + random.uniform(0.04, 0.25, (count, 1)) * np.arange(frames)
    return np.exp(size[:, None] * np.sin(angles)).astype(np.float32)


def _edges(
    points: np.ndarray, shots: np.ndarray, tight_shares: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """[4, batch]: left, top, right and bottom."""
    count = len(points)
    neck = np.median(middle(points, SHOULDERS), axis=1)
    head_y, highest_y = np.median(points[:, :, HEAD, 1], axis=1), points[:, :, HEAD, 1].min(1)
    torso = np.median(norm(middle(points, SHOULDERS) - middle(points, HIPS)), axis=1)
    sometimes = np.where(random.random((4, count)) < tight_shares, 1, 40)
    across = random.uniform(0.4, 0.85, (2, count))
    desk = [
        neck[:, 0] - across[0],
        head_y - random.uniform(0.12, 0.5, count),
        neck[:, 0] + across[1],
        neck[:, 1] + random.uniform(0.06, 0.42, count),
    ]
    half = [
        neck[:, 0] - 2.5 * across[0],
        highest_y - random.uniform(0.12, 0.9, count),
        neck[:, 0] + 2.5 * across[1],
        neck[:, 1] + torso * random.uniform(0.8, 2.4, count),
    ]
    whole = [
        neck[:, 0] - 2 * across[0] * sometimes[0],
        highest_y - 0.4 * across[0] * sometimes[1],
        neck[:, 0] + 2 * across[1] * sometimes[2],
        # Somebody who comes from under a high camera, or leaves there, shows the head first and last.
        np.where(sometimes[3] == 1, points[:, :, ANKLES, 1].max(2).min(1) + 0.3 * across[0], 50.0),
    ]
    return np.choose(shots, [np.array(whole), np.array(half), np.array(desk)]).astype(np.float32)
