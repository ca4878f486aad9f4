"""The body that MediaPipe reports, in metres, and fitting captured motion to it.

Bodies stand along +y and face +z, so their left is +x. The "wrist" joint is the middle of the hand.
"""

import numpy as np

from jtgraphformer.skeletons import ANKLES, ELBOWS, HEAD, HIPS, KNEES, SHOULDERS, WRISTS

NECK, TORSO, THIGH, SHIN = 0.19, 0.5, 0.4, 0.39
UPPER_ARM, FOREARM = 0.28, 0.3
HALF_SHOULDERS, HALF_HIPS = 0.17, 0.1
ANKLE_HEIGHT = 0.07
STANDING_HIPS = ANKLE_HEIGHT + THIGH + SHIN - 0.005
SIDES = np.array([1.0, -1.0])
MIRRORED, ON_THE_FLOOR = np.array([[-1, 1, 1], [1, 0, 1]], np.float32)
_MOST_SHOULDER_LIFT = 0.06


def norm(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt((vectors**2).sum(-1))


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(norm(vectors), 1e-6)[..., None]


def middle(xyz: np.ndarray, pair: list[int]) -> np.ndarray:
    return (xyz[..., pair[0], :] + xyz[..., pair[1], :]) / 2


def rotation(axis: int, angles: np.ndarray | float) -> np.ndarray:
    """[..., 3, 3], right-handed about axis 0, 1 or 2."""
    cos, sin = np.cos(angles), np.sin(angles)
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrices = np.zeros((*np.shape(angles), 3, 3), np.float32)
    matrices[..., axis, axis] = 1
    matrices[..., first, first] = matrices[..., second, second] = cos
    matrices[..., second, first], matrices[..., first, second] = sin, -sin
    return matrices


def heading(xyz: np.ndarray) -> np.ndarray:
    """The turn about y from facing +z, for each frame."""
    left = xyz[..., SHOULDERS[0], :] - xyz[..., SHOULDERS[1], :] + xyz[..., HIPS[0], :] - xyz[..., HIPS[1], :]
    return np.arctan2(-left[..., 2], left[..., 0])


def torso_axes(xyz: np.ndarray) -> np.ndarray:
    """[frames, 3, 3], whose rows are the torso's left, up and forward."""
    up = unit(middle(xyz, SHOULDERS) - middle(xyz, HIPS))
    forward = unit(np.cross(xyz[:, SHOULDERS[0]] - xyz[:, SHOULDERS[1]], up))
    return np.stack([np.cross(up, forward), up, forward], 1)


def hinge(root: np.ndarray, end: np.ndarray, toward: np.ndarray, lengths: tuple[float, float]) -> np.ndarray:
    """[2, ...]: a limb's middle joint, which bends `toward`, and its end, as near `end` as it reaches."""
    first, second = lengths
    along, reach = unit(end - root), norm(end - root).clip(0.06, first + second - 1e-3)[..., None]
    to_bend = (first**2 - second**2 + reach**2) / (2 * reach)
    across = unit(toward - (toward * along).sum(-1, keepdims=True) * along)
    bend = root + to_bend * along + np.sqrt((first**2 - to_bend**2).clip(0)) * across
    return np.stack([bend, root + reach * along])


def sensor_pitch(xyz: np.ndarray) -> float:
    """How far straight, standing bodies lean about x. Depth sensors are seldom level."""
    body, legs = middle(xyz, SHOULDERS) - middle(xyz, ANKLES), middle(xyz, HIPS) - middle(xyz, ANKLES)
    straight = ((unit(body) * unit(legs)).sum(1) > 0.99) & (unit(body)[:, 1] > 0.93)
    return float(np.median(np.arctan2(body[straight, 2], body[straight, 1]))) if straight.any() else 0.0


def retarget(xyz: np.ndarray) -> np.ndarray:
    """Kinect puts the shoulders lower, and the hips higher and closer together, than MediaPipe does."""

    def typical(vectors: np.ndarray) -> float:
        return max(float(np.median(norm(vectors))), 1e-3)

    spine = middle(xyz, SHOULDERS) - middle(xyz, HIPS)
    up, neck = unit(spine)[:, None], xyz[:, HEAD] - middle(xyz, SHOULDERS)
    legs = typical(xyz[:, HIPS] - xyz[:, KNEES]) + typical(xyz[:, KNEES] - xyz[:, ANKLES])
    scale = (NECK + TORSO + THIGH + SHIN) / (typical(neck) + typical(spine) + legs)
    xyz = xyz * scale
    lift = np.clip(scale * typical(neck) - NECK, 0, _MOST_SHOULDER_LIFT)
    xyz[:, SHOULDERS] += lift * up
    xyz[:, HIPS] -= (TORSO - scale * typical(spine) - lift) * up
    for pair, half_width in ((SHOULDERS, HALF_SHOULDERS), (HIPS, HALF_HIPS)):
        centre = middle(xyz, pair)[:, None]
        xyz[:, pair] = centre + (xyz[:, pair] - centre) * half_width / typical(xyz[:, pair] - centre)
    neck = xyz[:, HEAD] - middle(xyz, SHOULDERS)
    xyz[:, HEAD] += neck * (NECK / typical(neck) - 1)
    forearms = xyz[:, WRISTS] - xyz[:, ELBOWS]
    xyz[:, WRISTS] += forearms * np.clip(FOREARM / typical(forearms) - 1, 0, 0.7)
    return xyz
