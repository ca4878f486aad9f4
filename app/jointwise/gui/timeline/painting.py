"""Drawing the ruler and the lanes."""

import math
from dataclasses import dataclass

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPalette, QPen

from jointwise.gui.timeline.lanes import Bar, Lane
from jointwise.render.palette import INK
from jointwise.workflows.playhead import clock_text

TITLE_PX = 112
RULER_PX = 24
LANE_PX = 30
_TICKS_S = (0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 86400)
_MIN_TICK_PX = 76
_PLAIN_BELOW_PX = 8
_TEXT_FLAGS = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


@dataclass(frozen=True)
class Scale:
    """The stretch of time that lies between the titles and the right edge."""

    start_s: float
    span_s: float
    width_px: int

    @property
    def px_per_s(self) -> float:
        return max(self.width_px - TITLE_PX, 1) / self.span_s

    def x(self, time_s: float) -> float:
        return TITLE_PX + (time_s - self.start_s) * self.px_per_s

    def time_s(self, x: float) -> float:
        return self.start_s + (x - TITLE_PX) / self.px_per_s

    def box(self, start_s: float, end_s: float, top: float) -> QRectF:
        left, right = max(self.x(start_s), TITLE_PX - 8), min(self.x(end_s), self.width_px + 8)
        return QRectF(left, top + 4, max(right - left, 1), LANE_PX - 8)


def paint_ruler(painter: QPainter, scale: Scale, palette: QPalette, height: int) -> None:
    tick_s = next((tick for tick in _TICKS_S if tick * scale.px_per_s >= _MIN_TICK_PX), _TICKS_S[-1])
    for tick in range(math.ceil(scale.start_s / tick_s), int((scale.start_s + scale.span_s) / tick_s) + 1):
        x = round(scale.x(tick * tick_s))
        painter.fillRect(x, 6, 1, height, palette.mid())
        painter.setPen(palette.placeholderText().color())
        if x + 44 < scale.width_px:
            label = clock_text(tick * tick_s, int(tick_s < 1))
            painter.drawText(QRectF(x + 5, 0, _MIN_TICK_PX, RULER_PX), _TEXT_FLAGS, label)


def paint_title(painter: QPainter, lane: Lane, palette: QPalette, top: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(lane.colour))
    painter.drawEllipse(QPointF(8, top + LANE_PX / 2), 4.5, 4.5)
    painter.setPen(palette.text().color())
    _paint_text(painter, QRectF(20, top, TITLE_PX - 26, LANE_PX), lane.title)


def paint_lane(painter: QPainter, lane: Lane, scale: Scale, palette: QPalette, top: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(palette.button())
    for start_s, end_s in lane.present:
        if end_s >= scale.start_s and start_s <= scale.start_s + scale.span_s:
            painter.drawRoundedRect(scale.box(start_s, end_s, top), 4, 4)
    shown = lane.between(scale.start_s, scale.start_s + scale.span_s)
    edges = (TITLE_PX + (lane.spans_s[shown] - scale.start_s) * scale.px_per_s).round().astype(int)
    narrow = edges[:, 1] - edges[:, 0] < _PLAIN_BELOW_PX
    for index in shown[~narrow].tolist():
        bar = lane.bars[index]
        paint_bar(painter, bar, scale.box(bar.start_s, bar.end_s, top), palette)
    # Zoomed out, thousands of bars share a few hundred columns, so each column is filled once.
    _, first = np.unique(edges[narrow, 0], return_index=True)
    for index, (left, right) in zip(
        shown[narrow][first].tolist(), edges[narrow][first].tolist(), strict=True
    ):
        bar = lane.bars[index]
        inset = 9 if bar.tentative else 4
        painter.fillRect(
            left, int(top) + inset, max(right - left, 1), LANE_PX - 2 * inset, QColor(bar.colour)
        )


def paint_bar(painter: QPainter, bar: Bar, box: QRectF, palette: QPalette) -> None:
    colour = QColor(bar.colour)
    painter.setPen(QPen(colour, 1.4, Qt.PenStyle.DashLine) if bar.tentative else QPen(Qt.PenStyle.NoPen))
    colour.setAlpha(60 if bar.tentative else 255)
    painter.setBrush(colour)
    painter.drawRoundedRect(box.adjusted(0.5, 0, -0.5, 0), 4, 4)
    inside = box.adjusted(max(TITLE_PX - box.left(), 0) + 6, 0, -3, 0)
    if inside.width() > 22:
        painter.setPen(palette.text().color() if bar.tentative else QColor(INK))
        _paint_text(painter, inside, bar.text)


def _paint_text(painter: QPainter, box: QRectF, content: str) -> None:
    fitted = painter.fontMetrics().elidedText(content, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, _TEXT_FLAGS, fitted)
