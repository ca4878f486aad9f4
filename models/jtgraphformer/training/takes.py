"""A stretch of one person's motion with a label on each frame, and ways to make more of them."""

import zlib
from dataclasses import dataclass, replace

import numpy as np

from jtgraphformer.skeletons import ELBOWS, HIPS, SHOULDERS, WRISTS
from jtgraphformer.training.anatomy import middle, norm, torso_axes
from jtgraphformer.training.motion import MOTION_RATE_HZ

_SHORTEST_STRIDE_FRAMES = 17


@dataclass(frozen=True, eq=False)
class Take:
    """`points` is [frames, 13, 3]: x, y and z for motion, or x, y and seen for what a camera saw.

    `kind` is finer than the label: its source's own name for it. `active` marks the frames that show it.
    """

    points: np.ndarray
    labels: np.ndarray
    active: np.ndarray
    kind: str
    performer: str

    @property
    def label(self) -> int:
        """The commonest label of the active frames."""
        labels, counts = np.unique(self.labels[self.active], return_counts=True)
        return int(labels[counts.argmax()])

    def frames(self, chosen: slice | np.ndarray) -> Take:
        return replace(
            self, points=self.points[chosen], labels=self.labels[chosen], active=self.active[chosen]
        )


def is_left_out(performer: str, share: float) -> bool:
    """Depends on the name alone, so that every run and every command agrees."""
    return zlib.crc32(performer.encode()) % 1000 < 1000 * share


def repeated(take: Take, seconds: float, gait: bool = False) -> Take:
    """The active part over and over. For a gait, its stride whose two ends match best."""
    first, last = np.flatnonzero(take.active)[[0, -1]]
    if gait and last - first > _SHORTEST_STRIDE_FRAMES + 3:
        first, last = first + _best_stride(take.points[first : last + 1])
    cycle = take.points[first : last + 1]
    travel = (middle(cycle[-1], HIPS) - middle(cycle[0], HIPS)) * np.array([gait, 0, gait], np.float32)
    mismatch = cycle[-1] - cycle[0] - travel
    closed = (cycle - np.linspace(0, 1, len(cycle), dtype=np.float32)[:, None, None] * mismatch)[:-1]
    laps, within = np.divmod(np.arange(round(seconds * MOTION_RATE_HZ)), len(closed))
    points = closed[within] + laps.astype(np.float32)[:, None, None] * travel
    return replace(take.frames(first + within), points=points)


def _best_stride(xyz: np.ndarray) -> np.ndarray:
    poses = (xyz - middle(xyz, HIPS)[:, None]).reshape(len(xyz), -1)
    states = np.hstack([poses[:-3], poses[3:]])
    gaps = norm(states[:, None] - states)
    apart = np.arange(len(states)) - np.arange(len(states))[:, None]
    # Standing still also matches itself, so prefer ends with motion between them.
    between = np.maximum.accumulate(np.where(apart > 0, gaps, 0), axis=1)
    cost = np.where(apart >= _SHORTEST_STRIDE_FRAMES, (gaps + 0.02) / (between + 1e-3), np.inf)
    return np.array(np.unravel_index(cost.argmin(), cost.shape))


def with_arms_of(body: np.ndarray, donor: np.ndarray, sides: tuple[int, ...] = (0, 1)) -> np.ndarray:
    """CutMix over body parts: the donor's arms, carried by the other's torso. Both have equal lengths."""
    mixed, carry = body.copy(), torso_axes(donor).mT @ torso_axes(body)
    for side in sides:
        arm, shoulder = [ELBOWS[side], WRISTS[side]], [SHOULDERS[side]]
        mixed[:, arm] = body[:, shoulder] + (donor[:, arm] - donor[:, shoulder]) @ carry
    return mixed
