"""Spoiling a perfect view in the ways that MediaPipe does."""

import numpy as np
from scipy.ndimage import uniform_filter1d

from jtgraphformer.skeletons import ANKLES, BODY, ELBOWS, HIPS, KNEES, SHOULDERS, WRISTS
from jtgraphformer.training.anatomy import middle
from jtgraphformer.training.camera import View

# Relative jitter of the head, shoulders, elbows, hands, hips, knees and ankles.
_JITTER = np.array([0.6, 0.6, 1.1, 1.4, 0.7, 1.0, 1.3], np.float32).repeat(2)[1:, None]


def as_tracked(view: View, random: np.random.Generator) -> np.ndarray:
    """[batch, frames, 13, 3] of x, y and seen."""
    points, seen = view.points.copy(), view.inside.copy()
    close = view.bottom - middle(points, SHOULDERS)[..., 1].mean(1) < 0.5
    poor = (random.random(len(points)) < np.where(close, 0.1, 0.35)).astype(np.float32)
    _hide_far_limbs(points, seen, view.depth, random)
    _invent_at_the_edge(points, seen, view.bottom, random)
    _swap_sides(points, seen, poor, random)
    seen[:, :, SHOULDERS] |= seen[:, :, SHOULDERS].any(2, keepdims=True) & (
        random.random((len(seen), 1, 1)) < 0.7
    )
    seen &= seen[:, :, [0, *SHOULDERS]].any(2, keepdims=True) & (seen.sum(2, keepdims=True) >= 3)
    points += random.normal(0, 0.011, (len(points), 1, 13, 2)).astype(np.float32)
    level = np.exp(random.uniform(np.log(0.0012), np.log(0.012), len(points))) * (1 + 1.6 * poor)
    return np.concatenate([points + jitter(points.shape, level, random), seen[..., None]], -1)


def jitter(shape: tuple[int, ...], level: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Fast and slow noise of about `level` [batch], and now and then a joint that leaps."""
    fast = random.standard_normal(shape, np.float32)
    slow = 2 * uniform_filter1d(random.standard_normal(shape, np.float32), 5, axis=1)
    leaps = 1 + 7 * (random.random((*shape[:3], 1), np.float32) < 0.006)
    return ((0.7 * fast * leaps + slow) * _JITTER * level[:, None, None, None]).astype(np.float32)


def spells(shape: tuple[int, ...], share: np.ndarray | float, random: np.random.Generator) -> np.ndarray:
    """bool [batch, frames]: true for about `share` of the time, a few frames together."""
    states = random.random(shape) < np.reshape(share, (-1, 1))
    since = np.maximum.accumulate((random.random(shape) < 0.3) * np.arange(shape[1]), axis=1)
    return np.take_along_axis(states, since, axis=1)


def _hide_far_limbs(
    points: np.ndarray, seen: np.ndarray, depth: np.ndarray, random: np.random.Generator
) -> None:
    count, frames = seen.shape[:2]
    habit = random.random((4, count, 1))
    for side in (0, 1):
        side_on = depth[..., SHOULDERS[side]] - depth[..., SHOULDERS[1 - side]] > 0.24 + 0.12 * habit[0]
        arm, leg = [ELBOWS[side], WRISTS[side]], [KNEES[side], ANKLES[side]]
        behind = np.abs(points[:, :, arm, 0] - middle(points, SHOULDERS)[..., :1]) < 0.22
        lost = side_on & spells((count, frames), habit[1] * 1.6, random)
        seen[:, :, arm] &= ~(lost[..., None] & (behind | (habit[2, ..., None] < 0.45)))
        # From behind, hands in front of the body.
        seen[:, :, arm] &= ~(behind & (depth[:, :, arm] > 0.15) & (habit[1, ..., None] > 0.4))
        seen[:, :, leg] &= ~(side_on & spells((count, frames), 6 * habit[3] - 5, random))[..., None]
        # A limb that cannot be seen is often drawn on top of its twin.
        for limb in (arm, leg):
            pull = side_on * spells((count, frames), random.uniform(-0.6, 0.5, count), random)
            twin = [BODY.mirror[joint] for joint in limb]
            points[:, :, limb] += (
                np.float32(0.7) * pull[..., None, None] * (points[:, :, twin] - points[:, :, limb])
            )


def _invent_at_the_edge(
    points: np.ndarray, seen: np.ndarray, bottom: np.ndarray, random: np.random.Generator
) -> None:
    """Joints below the frame are sometimes placed just inside it."""
    count, frames = seen.shape[:2]
    for joints, chance in (
        ([WRISTS[0]], 0.1),
        ([WRISTS[1]], 0.1),
        (ELBOWS, 0.12),
        (HIPS, 0.12),
        (KNEES, 0.04),
    ):
        beyond = points[:, :, joints, 1] - bottom[:, None, None]
        share = (random.random(count) < chance) * random.uniform(0.2, 1.3, count)
        invented = (beyond > 0) & (beyond < 0.3) & spells((count, frames), share, random)[..., None]
        points[:, :, joints, 1] -= invented * (
            beyond + random.uniform(0, 0.07, (count, 1, 1)).astype(np.float32)
        )
        seen[:, :, joints] |= invented


def _swap_sides(points: np.ndarray, seen: np.ndarray, poor: np.ndarray, random: np.random.Generator) -> None:
    narrow = np.abs(points[:, :, SHOULDERS[0], 0] - points[:, :, SHOULDERS[1], 0]) < 0.22
    for joints, chance in ((KNEES + ANKLES, 0.4), (list(range(13)), 0.12)):
        share = (random.random(len(seen)) < chance * (0.5 + poor)) * random.uniform(0, 0.5, len(seen))
        swapped = (spells(narrow.shape, share, random) & narrow)[..., None]
        twins = [BODY.mirror[joint] for joint in joints]
        points[:, :, joints] = np.where(swapped[..., None], points[:, :, twins], points[:, :, joints])
        seen[:, :, joints] = np.where(swapped, seen[:, :, twins], seen[:, :, joints])
