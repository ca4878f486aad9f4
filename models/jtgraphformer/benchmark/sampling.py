"""Recordings as windows of one length: plain for testing, and varied for training."""

import numpy as np

from jtgraphformer.benchmark.recordings import Recording
from jtgraphformer.benchmark.streams import SPINE
from jtgraphformer.skeletons import Skeleton
from jtgraphformer.training.anatomy import MIRRORED, rotation
from jtgraphformer.training.bank import Windows
from jtgraphformer.variants import Stream

_LEFT, _RIGHT = [4, 12], [8, 16]
# Pitch, yaw and roll.
_MOST_TURN = np.radians([[20], [60], [10]])
_MOST_CROP = 0.15
_UNITS_A_METRE = 1.5


class Sampler:
    def __init__(self, recordings: list[Recording], skeleton: Skeleton, frames: int, stream: str) -> None:
        self._frames, self._mirror = frames, skeleton.mirror
        centred = (_centred(each.xyz) for each in recordings)
        self._clips = list(centred if stream == Stream.AS_FILMED else map(_from_the_front, centred))
        self.labels = np.array([each.label for each in recordings])

    def plain(self, rows: range, first: float = 0.0, last: float = 1.0, mirrored: bool = False) -> np.ndarray:
        """[len(rows), frames, bodies·joints, 3], between two shares of each clip's length."""
        shares = np.tile(np.linspace(first, last, self._frames), (len(rows), 1))
        xyz = self._at(np.array(rows), shares)
        return _side_by_side(self._mirrored(xyz) if mirrored else xyz)

    def draw(self, count: int, random: np.random.Generator) -> Windows:
        rows = random.integers(len(self.labels), size=count)
        # An uneven pace, over most of the clip.
        pace = random.gamma(2, size=(count, self._frames)).cumsum(1)
        first, last = random.uniform(0, _MOST_CROP, (2, count, 1))
        xyz = self._at(rows, first + (1 - first - last) * pace / pace[:, -1:])
        mirrored = random.random(count) < 0.5
        xyz[mirrored] = self._mirrored(xyz[mirrored])
        pitch, yaw, roll = _MOST_TURN * random.uniform(-1, 1, (3, count))
        turn = rotation(2, roll) @ rotation(1, yaw) @ rotation(0, pitch)
        turn = turn * random.uniform(0.9, 1.1, (count, 1, 3)).astype(np.float32)
        xyz = (xyz.reshape(count, -1, 3) @ turn.mT).reshape(xyz.shape)
        labels, always = self.labels[rows], np.ones((count, self._frames), bool)
        return Windows(_side_by_side(xyz), labels[:, None] * always, always, always, labels, labels)

    def _mirrored(self, xyz: np.ndarray) -> np.ndarray:
        return xyz[:, :, :, self._mirror] * MIRRORED

    def _at(self, rows: np.ndarray, shares: np.ndarray) -> np.ndarray:
        """The nearest frames to `shares` of each clip's length."""
        clips = (self._clips[row] for row in rows)
        return np.stack(
            [
                clip[np.rint(own * (len(clip) - 1)).astype(int)]
                for clip, own in zip(clips, shares, strict=True)
            ]
        )


def _centred(xyz: np.ndarray) -> np.ndarray:
    """On the first frame's spine. A body that is not there stays 0."""
    return _UNITS_A_METRE * (xyz - xyz[0, 0, SPINE]) * xyz.any((2, 3), keepdims=True)


def _from_the_front(xyz: np.ndarray) -> np.ndarray:
    """Turned about the vertical by the clip's mean heading."""
    x, _, z = (xyz[:, 0, _RIGHT] - xyz[:, 0, _LEFT]).mean((0, 1))
    return xyz @ rotation(1, np.arctan2(z, x)).T


def _side_by_side(xyz: np.ndarray) -> np.ndarray:
    return xyz.reshape(*xyz.shape[:2], -1, 3)
