"""Who a label is about. People's numbers change with each analysis; where they stood does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from jointwise.pose.landmarks import HIPS, SHOULDERS
from jointwise.pose.tracks import MAX_GAP_S, Track

_EVERY_NTH_POSE = 2


@dataclass(frozen=True)
class Place:
    """The middle of a torso at one moment, in frame heights from the top left corner."""

    time_s: float
    x: float
    y: float


@dataclass(frozen=True, eq=False)
class Trail:
    """Where one person of an analysis went. `points` is float32 [n, 4]: time, x, y and the torso's size."""

    person: int
    points: np.ndarray

    @classmethod
    def of(cls, track: Track) -> Self:
        kept = np.unique([*range(0, len(track.times_s), _EVERY_NTH_POSE), len(track.times_s) - 1])
        torso = track.landmarks[kept][:, SHOULDERS + HIPS, :2]
        centre = torso.mean(1)
        size = 2 * np.linalg.norm(torso - centre[:, None], axis=2).mean(1)
        return cls(track.person, np.column_stack([track.times_s[kept], centre, size]).astype(np.float32))

    def within(self, start_s: float, end_s: float | None) -> np.ndarray:
        times_s = self.points[:, 0]
        slack_s = MAX_GAP_S / 4  # A brief span may fall between two points.
        return self.points[
            (times_s >= start_s - slack_s) & (times_s <= (np.inf if end_s is None else end_s) + slack_s)
        ]

    def place(self, start_s: float, end_s: float | None) -> Place | None:
        """Where the person is in the middle of the span, or None if they are not seen in it."""
        points = self.within(start_s, end_s)
        return (
            Place(*(round(float(value), 4) for value in points[len(points) // 2, :3]))
            if len(points)
            else None
        )

    def distance(self, place: Place) -> float:
        """In torso sizes, and infinite if the person is not seen at that time."""
        time_s, x, y, size = self.points[np.abs(self.points[:, 0] - place.time_s).argmin()].tolist()
        if abs(time_s - place.time_s) > MAX_GAP_S:
            return np.inf
        return float(np.hypot(x - place.x, y - place.y)) / max(size, 0.01)


def person_at(place: Place, trails: Sequence[Trail]) -> int | None:
    """None if nobody is there in this analysis: the label then waits, and never jumps to a neighbour."""
    distance, person = min(((trail.distance(place), trail.person) for trail in trails), default=(np.inf, 0))
    return person if distance <= 0.75 else None


def main_person(trails: Sequence[Trail], start_s: float = 0.0, end_s: float | None = None) -> int | None:
    """Who a label of the clip is taken to mean: the largest person, for the longest."""
    weight, person = max(((t.within(start_s, end_s)[:, 3].sum(), t.person) for t in trails), default=(0, 0))
    return person if weight > 0 else None
