"""The label above each person."""

import numpy as np
from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from jointwise.render.figures import Figure, person_title
from jointwise.render.palette import INK, person_colour
from jointwise.render.placement import Placement
from jointwise.render.skeleton import head_of


def tag_text(figure: Figure) -> str:
    action = figure.action
    if action is None:
        return person_title(figure.person, figure.name)
    count = f" ×{action.repetitions}" if action.repetitions else ""
    text = f"{action.action}{count}  {action.confidence:.0%}"
    return f"{figure.name}: {text}" if figure.name else text


def paint_tags(painter: QPainter, placement: Placement, figures: list[Figure]) -> None:
    taken: list[QRectF] = []
    for figure in sorted(figures, key=lambda figure: figure.action is None):
        font = QFont(painter.font())
        side = min(placement.area.width(), placement.area.height())
        font.setPixelSize(max(round(side * (0.036 if figure.action else 0.024)), 11))
        font.setWeight(QFont.Weight.DemiBold)
        metrics = QFontMetricsF(font)
        height = 1.6 * font.pixelSize()
        text = metrics.elidedText(
            tag_text(figure), Qt.TextElideMode.ElideMiddle, placement.area.width() - height
        )
        box = QRectF(0, 0, metrics.horizontalAdvance(text) + 0.8 * height, height)
        _place(box, placement, figure, taken)
        taken.append(box)

        own, ink = QColor(person_colour(figure.person)), QColor(INK)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(own if figure.action else ink)
        painter.drawRoundedRect(box, height / 3.2, height / 3.2)
        painter.setFont(font)
        painter.setPen(ink if figure.action else own)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, text)


def _place(box: QRectF, placement: Placement, figure: Figure, taken: list[QRectF]) -> None:
    """Above the head, inside the picture, and clear of the tags before it."""
    head, radius = head_of(figure.pose)
    (anchor,) = placement.to_surface((head - np.array([0, 1.9 * radius]))[None])
    area = placement.area.adjusted(2, 2, -2, -2)
    box.moveLeft(max(min(anchor.x() - box.width() / 2, area.right() - box.width()), area.left()))
    box.moveTop(max(min(anchor.y(), area.bottom()) - box.height(), area.top()))
    step = (box.height() + 2) * (-1 if box.top() - area.top() > len(taken) * box.height() else 1)
    while any(box.intersects(other) for other in taken):
        box.translate(0, step)
