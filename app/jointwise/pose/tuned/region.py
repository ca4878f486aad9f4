"""The turned square of a frame that a network looks at."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

_SIDE_PER_RADIUS = 2.5


@dataclass(frozen=True)
class Region:
    """Centre and side are in frame heights; `turn` is clockwise, in radians."""

    x: float
    y: float
    side: float
    turn: float = 0.0

    @classmethod
    def around_body(cls, hips: np.ndarray, rim: np.ndarray) -> Self:
        """MediaPipe's rule: centred on the hips, and turned so that `rim`, a point past the head, is up."""
        dx, dy = map(float, rim - hips)
        return cls(float(hips[0]), float(hips[1]), _SIDE_PER_RADIUS * math.hypot(dx, dy), math.atan2(dx, -dy))

    def moved(self, dx: float, dy: float) -> Self:
        return replace(self, x=self.x + dx, y=self.y + dy)

    def mismatch(self, other: Region) -> float:
        """How badly one frames what the other does: 0 for the same square, about 1 for a useless one."""
        shift = math.hypot(self.x - other.x, self.y - other.y) / self.side
        turn = abs(math.remainder(self.turn - other.turn, math.tau))
        return max(3 * shift, abs(math.log(other.side / self.side)), 0.7 * turn)

    def from_unit_square(self) -> np.ndarray:
        """The 2×3 affine map from [0, 1]² to the frame."""
        cos, sin = self.side * math.cos(self.turn), self.side * math.sin(self.turn)
        return np.array([[cos, -sin, self.x - (cos - sin) / 2], [sin, cos, self.y - (sin + cos) / 2]])

    def to_frame(self, points: np.ndarray) -> np.ndarray:
        matrix = self.from_unit_square()
        return points @ matrix[:, :2].T + matrix[:, 2]
