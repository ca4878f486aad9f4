"""A body that is moved from key frame to key frame."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import PchipInterpolator
from scipy.ndimage import gaussian_filter1d

from jtgraphformer.training import anatomy as body
from jtgraphformer.training.anatomy import SIDES, hinge, rotation
from jtgraphformer.training.motion import MOTION_RATE_HZ
from jtgraphformer.training.vocabulary import LABELS

Targets = dict[str, ArrayLike]
HANGING = (0.22, -0.56, 0.06)
# `hips` and the feet are places in the room. `head` and the hands are measured from between the shoulders,
# along the torso's own axes: out to the hand's side, up and forward. `torso` is lean forward, twist and
# tilt, in degrees. `flare` is how far the elbows point out, and `splay` the knees.
_STANDING = {
    "hips": (0, body.STANDING_HIPS, 0),
    "torso": (0, 0, 0),
    "head": (0, body.NECK, 0.02),
    "left_foot": (0.11, body.ANKLE_HEIGHT, 0),
    "right_foot": (-0.11, body.ANKLE_HEIGHT, 0),
    "left": HANGING,
    "right": HANGING,
    "flare": (0.4,),
    "splay": (0.15,),
}
# How much each wanders by itself, since nobody holds still or repeats a move exactly.
_WANDER = {"hips": (0.012, 0.002, 0.012), "torso": (2, 4, 1.5), "head": (0.012, 0.004, 0.012)}
_WANDER |= dict.fromkeys(("left", "right"), (0.008, 0.008, 0.008))


class Puppet:
    def __init__(self, random: np.random.Generator) -> None:
        self.random = random
        self.now = {name: np.array(value, float) for name, value in _STANDING.items()}
        self._keys: list[dict[str, np.ndarray]] = []
        self._times_s = [0.0]
        self._labels: list[int] = []
        stance = self.between(0.07, 0.18)
        self.start(left_foot=self.foot(stance), right_foot=self.foot(-stance), flare=self.between(0.1, 0.8))

    def between(self, low: float, high: float) -> float:
        return self.random.uniform(low, high)

    def point(self, low: ArrayLike, high: ArrayLike) -> np.ndarray:
        return self.random.uniform(np.asarray(low), np.asarray(high))

    def near(self, point: ArrayLike, spread: ArrayLike) -> np.ndarray:
        return self.random.normal(np.asarray(point), np.asarray(spread))

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def count(self, fewest: int, most: int) -> range:
        return range(self.random.integers(fewest, most + 1))

    @staticmethod
    def foot(x: float, z: float = 0.0, lift: float = 0.0) -> np.ndarray:
        return np.array([x, body.ANKLE_HEIGHT + lift, z])

    @staticmethod
    def hand_at(place: ArrayLike, hips: ArrayLike, lean: float) -> np.ndarray:
        """The hand target that reaches a place in the room, from a torso that only leans."""
        return np.subtract(place, hips) @ rotation(0, np.radians(lean)) - (0, body.TORSO, 0)

    def start(self, **targets: ArrayLike) -> Self:
        """Change the pose that the motion begins in."""
        self._set(targets)
        self._keys = [self.now]
        return self

    def move(self, seconds: float, label: str = "none", **targets: ArrayLike) -> Self:
        """`hands` sets both. With no targets it holds the pose."""
        self._set(targets)
        self._keys.append(self.now)
        self._times_s.append(self._times_s[-1] + seconds * self.between(0.9, 1.1))
        self._labels.append(LABELS[label])
        return self

    def perform(self) -> tuple[np.ndarray, np.ndarray]:
        """The joints [frames, 13, 3] and each frame's label."""
        times_s = np.arange(0, self._times_s[-1], 1 / MOTION_RATE_HZ)
        keys = np.array([np.concatenate(list(key.values())) for key in self._keys])
        wander = np.concatenate([_WANDER.get(name, 0 * value) for name, value in self.now.items()])
        drift = gaussian_filter1d(self.random.normal(size=(len(times_s), len(wander))), 12, axis=0)
        values = PchipInterpolator(self._times_s, keys)(times_s) + self.between(0, 9) * wander * drift
        columns = np.split(values, np.cumsum([len(value) for value in self.now.values()]), axis=1)
        labels = np.array(self._labels)[np.searchsorted(self._times_s, times_s, "right") - 1]
        return _joints(dict(zip(self.now, columns, strict=False))), labels

    def _set(self, targets: Targets) -> None:
        if "hands" in targets:
            targets = dict.fromkeys(("left", "right"), targets.pop("hands")) | targets
        self.now = self.now | {
            name: np.atleast_1d(np.asarray(value, float)) for name, value in targets.items()
        }


def _joints(path: dict[str, np.ndarray]) -> np.ndarray:
    lean, twist, tilt = np.radians(path["torso"]).T
    trunk = rotation(2, tilt) @ rotation(0, lean)
    chest, pelvis = (trunk @ rotation(1, twist)).mT, (trunk @ rotation(1, twist / 2)).mT
    neck = path["hips"] + body.TORSO * chest[:, 1]
    mirrors = np.column_stack([SIDES, np.ones((2, 2))])

    hands = np.stack([path["left"], path["right"]], 1) * mirrors
    shoulders = np.broadcast_to(mirrors * (body.HALF_SHOULDERS, 0, 0), hands.shape)
    # An elbow points down and back, and forward once its hand is up.
    forward = (5 * hands[..., 1:2] + 0.5).clip(-0.3, 0.9) * (0, 0, 1)
    toward = (path["flare"] * (1, 0, 0) + (0, -1, 0))[:, None] * mirrors + forward
    elbows, hands = hinge(shoulders, hands, toward, (body.UPPER_ARM, body.FOREARM))
    upper = neck[:, None] + np.concatenate([path["head"][:, None], shoulders, elbows, hands], 1) @ chest

    outward = SIDES[:, None] * pelvis[:, None, 0]
    hips = path["hips"][:, None] + body.HALF_HIPS * outward
    feet = np.stack([path["left_foot"], path["right_foot"]], 1)
    toward = np.cross(body.unit(feet - hips), pelvis[:, None, 0]) + path["splay"][:, None] * outward
    knees, feet = hinge(hips, feet, toward, (body.THIGH, body.SHIN))
    above_floor = np.maximum(np.concatenate([upper, hips, knees, feet], 1), (-np.inf, 0.03, -np.inf))
    return above_floor.astype(np.float32)
