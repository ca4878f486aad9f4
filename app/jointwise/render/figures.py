"""What an overlay shows. There is no Qt here, so that work without a window can describe a scene."""

from dataclasses import dataclass

import numpy as np

from jointwise.pose.landmarks import Pose
from jointwise.recognition.segments import Segment


@dataclass(frozen=True, eq=False)
class Figure:
    """One person at one moment.

    `evidence` [13] is each model joint's share of the evidence for the action. `trail` [frames, 13, 3] is
    the model's joints over the last moments, oldest first.
    """

    person: int
    pose: Pose
    action: Segment | None = None
    name: str | None = None
    evidence: np.ndarray | None = None
    trail: np.ndarray | None = None
    highlighted: bool = False


@dataclass(frozen=True)
class Look:
    mirror: bool = False
    picture: bool = True
    evidence: bool = False
    trails: bool = False


def person_title(person: int, name: str | None = None) -> str:
    return name or f"Person {person}"


def figure_at(figures: list[Figure], x: float, y: float) -> Figure | None:
    """The figure nearest to a point, in frame heights, among those whose box holds it."""

    def holds(pose: Pose) -> bool:
        left, top, right, bottom = pose.box + np.array([-1, -1, 1, 1]) * 0.4 * pose.size
        return bool(left <= x <= right and top <= y <= bottom)

    under = [figure for figure in figures if holds(figure.pose)]
    return min(under, key=lambda figure: np.hypot(*(figure.pose.torso_centre - (x, y))), default=None)
