"""Recordings as windows of one length: plain for testing, and varied for training."""

import numpy as np

from jtgraphformer.benchmark.recordings import Recording
from jtgraphformer.skeletons import Skeleton
from jtgraphformer.training.anatomy import rotation
from jtgraphformer.training.bank import Windows

_SPINE = 1
TURN = (60, 60, 0)
MINMAX = True
ALIGN = False
MIRROR = 0.5
CROP = 0.15
NOISE = 0.0
SWAP = 0.0


class Sampler:
    def __init__(self, recordings: list[Recording], skeleton: Skeleton, frames: int) -> None:
        self._frames, self._mirror = frames, skeleton.mirror
        self._clips = [_centred(each.xyz) for each in recordings]
        self.labels = np.array([each.label for each in recordings])

    def plain(self, rows: range) -> np.ndarray:
        """[len(rows), frames, bodies·joints, 3]"""
        shares = np.tile(np.linspace(0, 1, self._frames), (len(rows), 1))
        return _scaled(self._at(np.array(rows), shares))

    def draw(self, count: int, random: np.random.Generator) -> Windows:
        rows = random.integers(len(self.labels), size=count)
        # An uneven pace, over most of the clip.
        pace = random.gamma(2, size=(count, self._frames)).cumsum(1)
        first, last = random.uniform(0, CROP, (2, count, 1))
        xyz = self._at(rows, first + (1 - first - last) * pace / pace[:, -1:])
        mirrored = random.random(count) < MIRROR
        xyz[mirrored] = xyz[mirrored][:, :, :, self._mirror] * np.float32([-1, 1, 1])
        pitch, yaw, roll = np.radians(TURN)[:, None] * random.uniform(-1, 1, (3, count))
        turn = rotation(2, roll) @ rotation(1, yaw) @ rotation(0, pitch)
        turn = turn * random.uniform(0.9, 1.1, (count, 1, 3)).astype(np.float32)
        xyz = (xyz.reshape(count, -1, 3) @ turn.mT).reshape(xyz.shape)
        if NOISE:
            there = xyz.any((3, 4), keepdims=True)
            level = random.uniform(0, NOISE, (count, 1, 1, 1, 1)).astype(np.float32)
            xyz += there * level * random.standard_normal(xyz.shape, np.float32)
            xyz += there * level * random.standard_normal((count, 1, *xyz.shape[2:]), np.float32)
        labels, always = self.labels[rows], np.ones((count, self._frames), bool)
        return Windows(_scaled(xyz), labels[:, None] * always, always, always, labels, labels)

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
    xyz = (xyz - xyz[0, 0, _SPINE]) * xyz.any((2, 3), keepdims=True)
    if ALIGN:
        across = (xyz[:, 0, 8] - xyz[:, 0, 4] + xyz[:, 0, 16] - xyz[:, 0, 12]).mean(0)
        yaw = np.arctan2(across[2], across[0])
        c, s = np.cos(yaw), np.sin(yaw)
        xyz = xyz @ np.float32([[c, 0, s], [0, 1, 0], [-s, 0, c]]).T
    return xyz


def _scaled(xyz: np.ndarray) -> np.ndarray:
    there = xyz.any((3, 4), keepdims=True)
    if MINMAX:
        low, high = xyz.min((1, 2, 3), keepdims=True), xyz.max((1, 2, 3), keepdims=True)
        xyz = (2 * (xyz - low) / (high - low + 1e-6) - 1) * there
    else:
        xyz = 1.5 * xyz
    return xyz.reshape(*xyz.shape[:2], -1, 3)
