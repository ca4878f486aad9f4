"""Takes laid end to end, from which windows are cut at random."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from jtgraphformer.training.takes import Take

# Given a label and a kind, and the seconds of them that there are.
Weigh = Callable[[list[tuple[int, str]], np.ndarray], np.ndarray]
_SHORT_SHARE = 0.25
_FEWEST_FRAMES = 5


@dataclass(frozen=True, eq=False)
class Windows:
    """`points` is [batch, frames, 13, 3]; `labels`, `active` and `present` are [batch, frames].

    `chosen` is the label that each window was cut for, and `kinds` its take's index in the list of kinds.
    """

    points: np.ndarray
    labels: np.ndarray
    active: np.ndarray
    present: np.ndarray
    chosen: np.ndarray
    kinds: np.ndarray

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, rows: slice | np.ndarray) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))


def evenly_by_label(groups: list[tuple[int, str]], _: np.ndarray) -> np.ndarray:
    _, inverse, counts = np.unique([label for label, _ in groups], return_inverse=True, return_counts=True)
    return 1 / counts[inverse]


class Bank:
    """`step` is the takes' frames in one frame of a window."""

    def __init__(
        self, takes: list[Take], step: float, kinds: list[str], weigh: Weigh = evenly_by_label
    ) -> None:
        self._step = step
        self._points = np.concatenate([take.points for take in takes], dtype=np.float32)
        self._labels = np.concatenate([take.labels for take in takes], dtype=np.int64)
        self._active = np.concatenate([take.active for take in takes])
        self._ends = np.cumsum([len(take.labels) for take in takes])
        self._starts = np.concatenate([[0], self._ends[:-1]])
        index_of = {kind: index for index, kind in enumerate(kinds)}
        self._kinds = np.array([index_of[take.kind] for take in takes])
        anchors: dict[tuple[int, str], list[np.ndarray]] = {}
        for take, start in zip(takes, self._starts, strict=True):
            for label in np.unique(take.labels[take.active]).tolist():
                frames = start + np.flatnonzero(take.active & (take.labels == label))
                anchors.setdefault((label, take.kind), []).append(frames)
        self._anchors = [np.concatenate(frames) for frames in anchors.values()]
        weights = weigh(list(anchors), np.array([len(frames) for frames in self._anchors]) / step)
        self._shares = weights / weights.sum()

    def draw(
        self, count: int, length: int, random: np.random.Generator, speed_spread: np.ndarray | float
    ) -> Windows:
        """`speed_spread` is the most that the log of the speed changes: one number, or one a label."""
        groups = random.choice(len(self._shares), count, p=self._shares)
        anchors = np.array(
            [self._anchors[group][random.integers(len(self._anchors[group]))] for group in groups]
        )
        takes, chosen = np.searchsorted(self._ends, anchors, "right"), self._labels[anchors]
        first, last = self._starts[takes], self._ends[takes] - 1
        spread = speed_spread[chosen] if isinstance(speed_spread, np.ndarray) else speed_spread
        step = self._step * np.exp(random.triangular(-1, 0, 1, count) * spread)
        # A person who has just come into view, or a short clip, fills only the end of a window.
        short = random.random(count) < _SHORT_SHARE
        shown = np.where(short, random.integers(_FEWEST_FRAMES, length * 5 // 8, count), length)
        # Live use reads the last frame, so the action often runs up to it.
        end = anchors + step * (shown - 1) * random.random(count) ** 1.5
        # A take that begins or ends at rest can be held there. Others just begin, and end the window.
        holds = random.random(count) < 0.7
        end = np.where(holds & ~self._active[last], end, np.minimum(end, last))
        frames = end[:, None] + step[:, None] * np.arange(1 - length, 1)
        present = (frames >= first[:, None] - 0.5) | (holds & ~self._active[first])[:, None]
        present &= np.arange(length) >= length - shown[:, None]
        frames = frames.clip(first[:, None], last[:, None])
        before, nearest = frames.astype(np.intp), frames.round().astype(np.intp)
        points = self._points[before]
        points += (frames - before).astype(np.float32)[..., None, None] * (
            self._points[np.minimum(before + 1, last[:, None])] - points
        )
        return Windows(
            points, self._labels[nearest], self._active[nearest], present, chosen, self._kinds[takes]
        )
