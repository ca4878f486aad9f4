"""Where a frame lies on a surface."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from PyQt6.QtCore import QPointF, QRectF


@dataclass(frozen=True)
class Placement:
    """Maps frame heights to pixels. It mirrors points, not the painter, so text stays readable."""

    area: QRectF
    mirror: bool

    @classmethod
    def fitted(cls, aspect: float, surface: QRectF, mirror: bool) -> Self:
        height = min(surface.height(), surface.width() / aspect)
        area = QRectF(0, 0, height * aspect, height)
        area.moveCenter(surface.center())
        return cls(area, mirror)

    @property
    def scale(self) -> float:
        return self.area.height()

    def to_surface(self, points: np.ndarray) -> list[QPointF]:
        origin, across = (self.area.right(), -self.scale) if self.mirror else (self.area.left(), self.scale)
        top, down = self.area.top(), self.scale
        return [QPointF(origin + x * across, top + y * down) for x, y in points[:, :2].tolist()]

    def to_frame(self, point: QPointF) -> tuple[float, float]:
        x = self.area.right() - point.x() if self.mirror else point.x() - self.area.left()
        return x / self.scale, (point.y() - self.area.top()) / self.scale
