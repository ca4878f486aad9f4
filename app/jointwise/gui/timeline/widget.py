"""The timeline's zoom, scrolling and pointer."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from PyQt6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QResizeEvent, QWheelEvent
from PyQt6.QtWidgets import QAbstractScrollArea, QFrame, QScrollBar, QWidget

from jointwise.gui.player import Player
from jointwise.gui.timeline import painting
from jointwise.gui.timeline.lanes import Bar, Lane
from jointwise.gui.timeline.painting import LANE_PX, RULER_PX, TITLE_PX, Scale
from jointwise.workflows.playhead import clock_text

_MIN_SPAN_S = 1.0
_MIN_BAR_S = 0.04
_GRIP_PX = 5
_DRAG_PX = 4


@dataclass
class _Drag:
    """With no lane it scrubs. With no bar it draws a new span. `moves` says which ends follow the pointer."""

    from_s: float
    lane: int | None = None
    bar: Bar | None = None
    moves: tuple[bool, bool] = (True, True)
    span_s: tuple[float, float] | None = None


class Timeline(QAbstractScrollArea):
    seek_requested = pyqtSignal(float)
    bar_clicked = pyqtSignal(object)
    lane_clicked = pyqtSignal(object)
    bar_edited = pyqtSignal(object, float, float)
    span_drawn = pyqtSignal(object, float, float)

    def __init__(self, editable: bool = False) -> None:
        super().__init__()
        self.lanes: Sequence[Lane] = ()
        self._editable = editable
        self._duration_s = self._time_s = 0.0
        self._span_s = _MIN_SPAN_S
        self._selected: tuple[int, Bar] | None = None
        self._drag: _Drag | None = None
        # The lanes are drawn once, so that the moving playhead costs one copy.
        self._drawn: QPixmap | None = None
        self._surface, self._across, self._down = (
            QWidget(),
            QScrollBar(Qt.Orientation.Horizontal),
            QScrollBar(),
        )
        self.setViewport(self._surface)
        self.setHorizontalScrollBar(self._across)
        self.setVerticalScrollBar(self._down)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumHeight(RULER_PX + LANE_PX + 10)
        self._surface.setMouseTracking(True)
        self._surface.setAutoFillBackground(False)

    @property
    def scale(self) -> Scale:
        return Scale(self._across.value() / 1000, self._span_s, self._surface.width())

    def follow(self, player: Player) -> None:
        player.time_changed.connect(self.set_time)
        player.opened.connect(lambda: self.set_duration(player.duration_s))
        self.seek_requested.connect(player.scrub)

    def set_duration(self, duration_s: float) -> None:
        self._duration_s = duration_s
        self.show_span(0, duration_s)

    def set_time(self, time_s: float) -> None:
        if time_s != self._time_s and not self._drag and not 0 <= time_s - self.scale.start_s <= self._span_s:
            self.show_span(time_s - 0.1 * self._span_s, self._span_s)
        self._time_s = time_s
        self._surface.update()

    def set_lanes(self, lanes: Sequence[Lane]) -> None:
        self.lanes = lanes
        if self._drag and self._drag.lane is not None and self._drag.lane >= len(lanes):
            self._drag = None
        self.select(self._selected[1].key if self._selected else None)
        self._lay_out()

    def select(self, key: object) -> None:
        bars = ((index, bar) for index, lane in enumerate(self.lanes) for bar in lane.bars)
        self._selected = None if key is None else next((each for each in bars if each[1].key == key), None)
        self._surface.update()

    def show_span(self, start_s: float, span_s: float) -> None:
        self._span_s = max(min(span_s, self._duration_s), min(_MIN_SPAN_S, self._duration_s or _MIN_SPAN_S))
        self._lay_out()
        self._across.setValue(round(start_s * 1000))

    def zoom(self, factor: float, around_s: float | None = None) -> None:
        around_s = self._time_s if around_s is None else around_s
        factor = min(factor, self._span_s / _MIN_SPAN_S)
        self.show_span(around_s - (around_s - self.scale.start_s) / factor, self._span_s / factor)

    def point_of(self, lane: int, time_s: float) -> QPointF:
        return QPointF(self.scale.x(time_s), self._top(lane) + LANE_PX / 2)

    def sizeHint(self) -> QSize:
        return QSize(600, RULER_PX + 3 * LANE_PX + 10)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._redraw()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._lay_out()

    def changeEvent(self, event: QEvent | None) -> None:
        self._drawn = None
        super().changeEvent(event)

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        if event is None or event.position().x() < TITLE_PX:
            return super().wheelEvent(event)
        turn = event.angleDelta()
        if abs(turn.x()) > abs(turn.y()) or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.show_span(self.scale.start_s - (turn.x() or turn.y()) / 1200 * self._span_s, self._span_s)
        else:
            self.zoom(1.35 ** (turn.y() / 120), self.scale.time_s(event.position().x()))

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event is None or event.button() != Qt.MouseButton.LeftButton or not self._duration_s:
            return
        lane, bar, moves = self._under(event.position())
        if lane is not None:
            self.lane_clicked.emit(self.lanes[lane].key)
        if event.position().x() < TITLE_PX:
            return
        time_s = self._time_at(event.position())
        self._drag = _Drag(time_s, lane, bar, moves) if self._editable else _Drag(time_s)
        if lane is not None and bar:
            self._selected = (lane, bar)
            self.bar_clicked.emit(bar)
            self._surface.update()
        else:
            self.seek_requested.emit(time_s)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event is None:
            return
        drag, time_s = self._drag, self._time_at(event.position())
        if drag is None:
            self._hover(event.position())
        elif drag.span_s or abs(time_s - drag.from_s) * self.scale.px_per_s >= _DRAG_PX:
            drag.span_s = self._dragged_span(drag, time_s)
            self.seek_requested.emit(drag.span_s[not drag.moves[0]] if drag.bar else time_s)
            self._surface.update()

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        drag, self._drag = self._drag, None
        if drag and drag.span_s and drag.bar:
            self.bar_edited.emit(drag.bar, *drag.span_s)
        elif drag and drag.span_s and drag.lane is not None and drag.span_s[1] - drag.span_s[0] >= _MIN_BAR_S:
            self.span_drawn.emit(self.lanes[drag.lane].key, *drag.span_s)
        self._surface.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if not self._duration_s:
            with QPainter(self._surface) as painter:
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(
                    self._surface.rect(), Qt.AlignmentFlag.AlignCenter, "The timeline appears here"
                )
            return
        self._drawn = self._drawn or self._draw_lanes()
        scale, palette, drag = self.scale, self.palette(), self._drag
        with QPainter(self._surface) as painter:
            painter.drawPixmap(0, 0, self._drawn)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(TITLE_PX, RULER_PX, scale.width_px, self.height())
            painter.setPen(QPen(palette.text().color(), 2))
            if drag and drag.span_s and drag.lane is not None:
                painter.drawRoundedRect(scale.box(*drag.span_s, self._top(drag.lane)), 4, 4)
            elif self._selected:
                lane, bar = self._selected
                if bar.end_s >= scale.start_s:
                    painter.drawRoundedRect(scale.box(bar.start_s, bar.end_s, self._top(lane)), 4, 4)
            painter.setClipRect(TITLE_PX - 5, 0, scale.width_px, self.height())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(palette.text())
            painter.drawRect(QRectF(scale.x(self._time_s) - 0.75, 4, 1.5, self.height()))
            painter.drawEllipse(QPointF(scale.x(self._time_s), 5), 4, 4)

    def _draw_lanes(self) -> QPixmap:
        density, scale, palette = self.devicePixelRatioF(), self.scale, self.palette()
        pixmap = QPixmap(self._surface.size() * density)
        pixmap.setDevicePixelRatio(density)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setFont(self.font())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painting.paint_ruler(painter, scale, palette, self.height())
            first = self._down.value() // LANE_PX
            for index, lane in enumerate(self.lanes[first : first + self.height() // LANE_PX + 2], first):
                painter.setClipRect(0, RULER_PX, TITLE_PX, self.height())
                painting.paint_title(painter, lane, palette, self._top(index))
                painter.setClipRect(TITLE_PX, RULER_PX, scale.width_px, self.height())
                painting.paint_lane(painter, lane, scale, palette, self._top(index))
        return pixmap

    def _lay_out(self) -> None:
        self._across.setRange(0, max(round((self._duration_s - self._span_s) * 1000), 0))
        self._across.setPageStep(round(self._span_s * 1000))
        self._across.setSingleStep(round(self._span_s * 50))
        self._down.setRange(0, max(RULER_PX + len(self.lanes) * LANE_PX - self._surface.height(), 0))
        self._down.setPageStep(self._surface.height())
        self._down.setSingleStep(LANE_PX // 3)
        self._redraw()

    def _redraw(self) -> None:
        self._drawn = None
        self._surface.update()

    def _top(self, lane: int) -> int:
        return RULER_PX + lane * LANE_PX - self._down.value()

    def _time_at(self, point: QPointF) -> float:
        return min(max(self.scale.time_s(point.x()), 0.0), self._duration_s)

    def _under(self, point: QPointF) -> tuple[int | None, Bar | None, tuple[bool, bool]]:
        index = int((point.y() - self._top(0)) // LANE_PX)
        if point.y() < RULER_PX or index >= len(self.lanes):
            return None, None, (True, True)
        lane, time_s, grip_s = self.lanes[index], self.scale.time_s(point.x()), _GRIP_PX / self.scale.px_per_s
        near = [*lane.between(time_s - grip_s, time_s + grip_s), *lane.between(time_s, time_s)]
        if not near or point.x() < TITLE_PX:
            return index, None, (True, True)
        bar = lane.bars[near[-1]]
        grip_s = min(grip_s, (bar.end_s - bar.start_s) / 3)
        return index, bar, (time_s < bar.end_s - grip_s, time_s > bar.start_s + grip_s)

    def _hover(self, point: QPointF) -> None:
        _, bar, moves = self._under(point)
        shape = Qt.CursorShape.PointingHandCursor if bar else Qt.CursorShape.ArrowCursor
        self._surface.setCursor(Qt.CursorShape.SizeHorCursor if self._editable and not all(moves) else shape)
        times = f"{clock_text(bar.start_s, 1)} to {clock_text(bar.end_s, 1)}" if bar else ""
        self._surface.setToolTip(f"<nobr><b>{escape(bar.text)}</b> {times}</nobr>" if bar else "")

    def _dragged_span(self, drag: _Drag, time_s: float) -> tuple[float, float]:
        if drag.bar is None:
            return min(drag.from_s, time_s), max(drag.from_s, time_s)
        start_s, end_s, shift_s = drag.bar.start_s, drag.bar.end_s, time_s - drag.from_s
        if all(drag.moves):
            shift_s = max(min(shift_s, self._duration_s - end_s), -start_s)
            return start_s + shift_s, end_s + shift_s
        if drag.moves[0]:
            return max(min(start_s + shift_s, end_s - _MIN_BAR_S), 0.0), end_s
        return start_s, min(max(end_s + shift_s, start_s + _MIN_BAR_S), self._duration_s)
