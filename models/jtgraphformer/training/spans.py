"""Finding when, in a clip known to hold an action, the action happens. This only labels training data."""

from collections.abc import Callable

import numpy as np
from scipy.ndimage import binary_closing, binary_dilation, uniform_filter1d

from jtgraphformer.skeletons import ANKLES, HEAD, HIPS, KNEES, SHOULDERS, WRISTS
from jtgraphformer.training.anatomy import middle, norm
from jtgraphformer.training.motion import MOTION_RATE_HZ

Finder = Callable[[np.ndarray], np.ndarray]


def whole(xyz: np.ndarray) -> np.ndarray:
    return np.ones(len(xyz), bool)


def away_from_rest(xyz: np.ndarray) -> np.ndarray:
    pose = xyz - middle(xyz, ANKLES)[:, None]
    return _above(norm(pose - pose[0]).max(1), 0.4)


def ground_speed(xyz: np.ndarray) -> np.ndarray:
    """Metres a second."""
    return norm(_velocity(middle(xyz, HIPS), 15)[:, ::2])


def hand_heights(xyz: np.ndarray) -> np.ndarray:
    """[frames, 2], above the shoulders."""
    return xyz[:, WRISTS, 1] - middle(xyz, SHOULDERS)[:, 1:2]


def _velocity(points: np.ndarray, frames: int = 3) -> np.ndarray:
    return np.gradient(uniform_filter1d(points, frames, axis=0), axis=0) * MOTION_RATE_HZ


def _between(marked: np.ndarray, before_s: float = 0.0, after_s: float = 0.0) -> np.ndarray:
    """From the first marked frame to the last, with margins."""
    if not marked.any():
        return marked
    frames, (first, last) = np.arange(len(marked)), np.flatnonzero(marked)[[0, -1]]
    return (frames >= first - before_s * MOTION_RATE_HZ) & (frames <= last + after_s * MOTION_RATE_HZ)


def _above(signal: np.ndarray, share: float, before_s: float = 0.0, after_s: float = 0.0) -> np.ndarray:
    return _between(signal >= share * signal.max(), before_s, after_s)


def _hand_up(xyz: np.ndarray) -> np.ndarray:
    height = hand_heights(xyz).max(1)
    return _between(height > min(0.0, height.max() - 0.15))


def _hand_high(xyz: np.ndarray) -> np.ndarray:
    height = hand_heights(xyz).max(1)
    return _between(height > max(0.1, height.max() - 0.25))


def _hands_meet(xyz: np.ndarray) -> np.ndarray:
    gap = norm(xyz[:, WRISTS[0]] - xyz[:, WRISTS[1]])
    return _between((gap < gap.min() + 0.1) & (hand_heights(xyz).min(1) > -0.42), 0.25, 0.2)


def _hand_at_head(xyz: np.ndarray) -> np.ndarray:
    near = (norm(xyz[:, WRISTS] - xyz[:, [HEAD]]) < 0.32) & (hand_heights(xyz) > -0.02)
    return binary_dilation(near.any(1), iterations=3)


def _hand_speed(xyz: np.ndarray) -> np.ndarray:
    """Only while the hand is above the waist, since letting it drop is fast too."""
    return (norm(_velocity(xyz[:, WRISTS] - xyz[:, SHOULDERS])) * (hand_heights(xyz) > -0.3)).max(1)


def _strikes(xyz: np.ndarray) -> np.ndarray:
    reach = (norm((xyz[:, WRISTS] - xyz[:, SHOULDERS])[..., ::2]) * (hand_heights(xyz) > -0.3)).max(1)
    return _above(reach, 0.9, 0.35, 0.3)


def _throw(xyz: np.ndarray) -> np.ndarray:
    return _above(_hand_speed(xyz) * (0.5 + hand_heights(xyz).max(1)).clip(0), 0.999, 0.7, 0.55)


def _kick(xyz: np.ndarray) -> np.ndarray:
    return _above(np.abs(xyz[:, ANKLES[0], 1] - xyz[:, ANKLES[1], 1]), 0.75, 0.4, 0.35)


def _jumps(xyz: np.ndarray) -> np.ndarray:
    height = middle(xyz, SHOULDERS)[:, 1]
    return _above(height - min(height[0], np.median(height)), 0.7, 0.5, 0.4)


def _jacks(xyz: np.ndarray) -> np.ndarray:
    return _between(hand_heights(xyz).min(1) > 0.1, 0.35, 0.35)


def _lowered(xyz: np.ndarray) -> np.ndarray:
    height = middle(xyz, SHOULDERS)[:, 1]
    return _above(np.median(np.sort(height)[-10:]) - height, 0.15, 0.1, 0.1)


def _changing_level(xyz: np.ndarray) -> np.ndarray:
    height = uniform_filter1d(middle(xyz, SHOULDERS)[:, 1], 5)
    progress = (height - height[0]) / (height[-1] - height[0] + 1e-6)
    return _between((np.abs(progress) > 0.1) & (np.abs(progress - 1) > 0.1), 0.2, 0.2)


def _stepping(xyz: np.ndarray) -> np.ndarray:
    knees = norm(_velocity(xyz[:, KNEES[0]] - xyz[:, KNEES[1]]))
    stepping = binary_closing(np.pad(knees > 0.35 * np.percentile(knees, 90), 8), iterations=8)[8:-8]
    return stepping | (ground_speed(xyz) > 0.4)


FINDERS: dict[str, Finder] = {
    "wave": _hand_up,
    "clap": _hands_meet,
    "raise_hand": _hand_high,
    "jump": _jumps,
    "jumping_jack": _jacks,
    "squat": _lowered,
    "lunge": _lowered,
    "punch": _strikes,
    "kick": _kick,
    "throw": _throw,
    "walk": _stepping,
    "run": _stepping,
    "sit_down": _changing_level,
    "stand_up": _changing_level,
    "bend": _lowered,
    "drink": _hand_at_head,
    "phone_call": _hand_at_head,
    "none": away_from_rest,
    "unsure": away_from_rest,
}
