"""Giving poses identities that hold through a crossing and through a moment of being hidden."""

from dataclasses import dataclass, field

import numpy as np
lazy from scipy.optimize import linear_sum_assignment

from jointwise.pose.landmarks import HIPS, SHOULDERS, Person, Pose
from jointwise.pose.smoothing import smooth
from jointwise.video.frame import Frame

FORGET_AFTER_S = 2.0
_MAX_COST = 2.5
_COLOUR_COST = 5.0
_SMOOTH_ACROSS_S = 0.25


def _clothes_weights() -> np.ndarray:
    """Weights of the landmarks that give points on the torso and on the thighs."""
    weights = np.zeros((2, 12, 33))
    for index, (down, across) in enumerate(np.ndindex(4, 3)):
        corners = np.outer([4 - down, 1 + down], [3 - across, 1 + across]).ravel() / 20
        weights[0, index, SHOULDERS + HIPS] = corners
        weights[1, index, [*HIPS, 25, 26]] = corners
    return weights


_CLOTHES = _clothes_weights()


@dataclass(eq=False)
class _Known:
    id: int
    pose: Pose
    colours: np.ndarray
    seen_s: float
    velocity: np.ndarray = field(default_factory=lambda: np.zeros(2))

    def cost(self, pose: Pose, colours: np.ndarray, time_s: float) -> float:
        hidden_s = time_s - self.seen_s
        moved = pose.torso_centre - self.pose.torso_centre
        # Somebody hidden may have kept going or have stopped.
        miss = min(np.hypot(*(moved - self.velocity * hidden_s)), np.hypot(*moved) + 0.2 * pose.size)
        place = miss / (max(pose.size, self.pose.size) * (0.8 + 0.6 * hidden_s))
        size = abs(np.log(pose.size / self.pose.size))
        return float(place + size + _COLOUR_COST * np.abs(colours - self.colours).mean())

    def update(self, pose: Pose, colours: np.ndarray, time_s: float) -> None:
        elapsed_s = max(time_s - self.seen_s, 1e-3)
        velocity = (pose.torso_centre - self.pose.torso_centre) / elapsed_s
        self.velocity += (velocity - self.velocity) * elapsed_s / (elapsed_s + 0.3)
        # Slowly, so that the moment behind somebody else does not repaint it.
        self.colours += (colours - self.colours) * min(elapsed_s, 0.1)
        self.pose = smooth(self.pose, pose, elapsed_s) if elapsed_s <= _SMOOTH_ACROSS_S else pose
        self.seen_s = time_s


class Identities:
    """Matches poses to known people by expected place, size and the colour of their clothes."""

    def __init__(self) -> None:
        self._known: list[_Known] = []
        self._last_id = 0

    def forget(self) -> None:
        self._known = []

    def assign(self, frame: Frame, poses: list[Pose]) -> list[Person]:
        """The same poses, smoothed and in order of id."""
        self._known = [known for known in self._known if frame.time_s - known.seen_s <= FORGET_AFTER_S]
        colours = [_colours(frame, pose) for pose in poses]
        costs = [
            [known.cost(pose, colour, frame.time_s) for known in self._known]
            for pose, colour in zip(poses, colours, strict=True)
        ]
        matches = _cheapest_matches(np.array(costs).reshape(len(poses), len(self._known)))
        people = []
        for index, pose in enumerate(poses):
            if index in matches:
                known = self._known[matches[index]]
                known.update(pose, colours[index], frame.time_s)
            else:
                self._last_id += 1
                known = _Known(self._last_id, pose, colours[index], frame.time_s)
                self._known.append(known)
            people.append(Person(known.id, known.pose))
        return sorted(people, key=lambda person: person.id)


def _cheapest_matches(costs: np.ndarray) -> dict[int, int]:
    if not costs.size:
        return {}
    rows, columns = np.arange(len(costs)), costs.argmin(1)
    if len(set(columns)) < len(columns):
        rows, columns = linear_sum_assignment(np.minimum(costs, _MAX_COST))
    pairs = zip(rows.tolist(), columns.tolist(), strict=True)
    return {row: column for row, column in pairs if costs[row, column] < _MAX_COST}


def _colours(frame: Frame, pose: Pose) -> np.ndarray:
    pixels = (_CLOTHES @ pose.points * frame.height).astype(np.intp)
    x, y = pixels[..., 0].clip(0, frame.width - 1), pixels[..., 1].clip(0, frame.height - 1)
    return frame.rgb[y, x].mean(1) / 255
