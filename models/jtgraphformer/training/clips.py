"""Labelled clips of real landmarks, and finding the part of one where its action happens."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import binary_dilation, uniform_filter1d

from jtgraphformer.skeletons import ANKLES, HIPS, KNEES, SHOULDERS, WRISTS
from jtgraphformer.training.anatomy import middle, norm
from jtgraphformer.training.takes import Take
from jtgraphformer.training.vocabulary import UNSURE

# In torso lengths, and torso lengths a frame at 10 Hz.
_STILL_SPEED = 0.035
_LEAST_DEPARTURE = 0.25
_END_FRAMES = 3


@dataclass(frozen=True, eq=False)
class Clip:
    """`joints` is [frames, 13, 3] of x, y and seen. `action` None means that nothing happens.

    `span` is the frames that are known to show the action; without it the clip counts as untrimmed.
    """

    joints: np.ndarray
    action: str | None
    name: str
    performer: str | None = None
    span: slice | None = None

    def take(self, label: int, kind: str) -> Take:
        active = np.zeros(len(self.joints), bool)
        if self.span:
            # Nothing is known about what surrounds a marked span.
            active[self.span], around = True, np.full(len(active), UNSURE)
        else:
            active |= _busy_part(self.joints) if label > 0 else True
            around = UNSURE * binary_dilation(active, iterations=2)
        active &= self.joints[..., 2].any(1)
        return Take(self.joints, np.where(active, label, around), active, kind, self.performer or self.name)


def _busy_part(joints: np.ndarray) -> np.ndarray:
    """From the first to the last frame that moves, or that is far from the pose in which the clip rests."""
    points, seen = _in_torsos(joints), joints[..., 2]
    speed = uniform_filter1d(_speeds(joints).max(1), 3)
    moving = speed > max(_STILL_SPEED, 0.3 * np.percentile(speed, 90))
    ends = [end for end in (slice(_END_FRAMES), slice(-_END_FRAMES, None)) if not moving[end].all()]
    pose = points - middle(points, SHOULDERS)[:, None]
    # Of two still ends, the one with the lower hands is rest: the other may be a pose that is held.
    rest = max((pose[end].mean(0) for end in ends), key=lambda each: each[WRISTS, 1].sum(), default=None)
    busy = moving
    if rest is not None:
        departure = (norm(pose - rest) * seen).max(1)
        if departure.max() > _LEAST_DEPARTURE:
            busy = (departure > 0.35 * departure.max()) | (moving & (departure > 0.15 * departure.max()))
    if busy.sum() < _END_FRAMES:
        return np.ones(len(joints), bool)
    return np.maximum.accumulate(busy) & np.maximum.accumulate(busy[::-1])[::-1]


def part_needed(takes: list[Take]) -> str:
    """The legs if they do much of the moving, the hips if the trunk does, and else the arms."""
    speeds = np.concatenate([_speeds(take.points)[take.active] for take in takes]).mean(0)
    hands, legs, trunk = (speeds[joints].max() for joints in (WRISTS, KNEES + ANKLES, SHOULDERS))
    if legs > max(0.6 * hands, _STILL_SPEED):
        return "legs"
    return "hips" if trunk > max(0.5 * hands, _STILL_SPEED) and speeds[HIPS].any() else "arms"


def _in_torsos(joints: np.ndarray) -> np.ndarray:
    points = joints[..., :2]
    across = 1.4 * norm(points[:, SHOULDERS[0]] - points[:, SHOULDERS[1]])
    size = np.median(np.maximum(norm(middle(points, SHOULDERS) - middle(points, HIPS)), across))
    return points / max(size, 1e-4)


def _speeds(joints: np.ndarray) -> np.ndarray:
    """[frames, 13], and 0 where a joint is hidden."""
    points, seen = _in_torsos(joints), joints[..., 2]
    return norm(np.diff(points, axis=0, prepend=points[:1])) * seen * np.roll(seen, 1, axis=0)
