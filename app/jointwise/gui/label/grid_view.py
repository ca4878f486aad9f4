"""A page of looping clips, with a cursor and a selection."""

import math
import time
from dataclasses import dataclass

from PyQt6.QtCore import QPointF, QRectF, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QColor, QHideEvent, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QShowEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from jointwise.labels.places import Place
from jointwise.render.palette import INK, STAGE
from jointwise.video.frame import Frame

_TICK_MS = 80
_CAPTION_PX = 22
_GAP_PX = 4


@dataclass(frozen=True)
class Tile:
    """A tile with a `colour` is done. `place` points out who is meant."""

    key: object
    caption: str
    colour: str = ""
    place: Place | None = None


class GridView(QWidget):
    activated = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[Tile] = []
        self.previews: dict[object, list[Frame]] = {}
        self.at = 0
        self.picked: set[int] = set()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.update)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def columns(self) -> int:
        """As many as make the pictures largest."""

        def picture_width(columns: int) -> float:
            rows = math.ceil(max(len(self.tiles), 6) / columns)
            return min(self.width() / columns, (self.height() / rows - _CAPTION_PX) * 4 / 3)

        return max(range(1, 9), key=picture_width)

    def waiting(self) -> list[int]:
        return [index for index, tile in enumerate(self.tiles) if not tile.colour]

    def targets(self) -> list[int]:
        """The selection or, with none, the tile at the cursor."""
        return sorted(self.picked) or ([self.at] if self.tiles else [])

    def move_by(self, step: int, extend: bool = False) -> None:
        goal = max(min(self.at + step, len(self.tiles) - 1), 0)
        if extend and self.tiles:
            self.picked |= set(range(min(self.at, goal), max(self.at, goal) + 1))
        self.at = goal
        self.update()

    def toggle(self) -> None:
        self.picked ^= {self.at} if self.tiles else set()
        self.update()

    def pick_waiting(self) -> None:
        """Or all, on a page that is done. A second time, none."""
        waiting = set(self.waiting() or range(len(self.tiles)))
        self.picked = set() if self.picked == waiting else waiting
        self.update()

    def box_of(self, index: int) -> QRectF:
        columns = self.columns
        width = self.width() / columns
        height = min(self.height() / math.ceil(max(len(self.tiles), 6) / columns), width + _CAPTION_PX)
        box = QRectF(index % columns * width, index // columns * height, width, height)
        return box.adjusted(_GAP_PX, _GAP_PX, -_GAP_PX, -_GAP_PX)

    def showEvent(self, event: QShowEvent | None) -> None:
        self._timer.start(_TICK_MS)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self._timer.stop()

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        for index in range(len(self.tiles)):
            if event and self.box_of(index).contains(event.position()):
                extend = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
                self.move_by(index - self.at, extend)
                if not extend:
                    self.toggle()

    def mouseDoubleClickEvent(self, event: QMouseEvent | None) -> None:
        if event and self.tiles and self.box_of(self.at).contains(event.position()):
            self.toggle()
            self.activated.emit()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            for index, tile in enumerate(self.tiles):
                self._paint_tile(painter, tile, self.box_of(index), index in self.picked, index == self.at)

    def _paint_tile(self, painter: QPainter, tile: Tile, box: QRectF, picked: bool, at_cursor: bool) -> None:
        palette = self.palette()
        picture = box.adjusted(0, 0, 0, -_CAPTION_PX)
        painter.fillRect(picture, QColor(STAGE))
        if frames := self.previews.get(tile.key):
            painter.setOpacity(0.45 if tile.colour and self.waiting() else 1)
            _paint_frame(painter, picture, _frame_now(frames), tile.place)
            painter.setOpacity(1)
        strip = QRectF(picture.bottomLeft(), box.bottomRight())
        painter.fillRect(
            strip, palette.highlight() if picked else QColor(tile.colour) if tile.colour else palette.base()
        )
        painter.setPen(
            palette.highlightedText().color()
            if picked
            else QColor(INK)
            if tile.colour
            else palette.text().color()
        )
        caption = painter.fontMetrics().elidedText(
            tile.caption, Qt.TextElideMode.ElideMiddle, int(strip.width()) - 10
        )
        painter.drawText(strip, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, caption)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for shown, brush, grow in ((picked, palette.highlight(), -1), (at_cursor, palette.text(), 2)):
            if shown:
                painter.setPen(QPen(brush, 3))
                painter.drawRoundedRect(box.adjusted(-grow, -grow, grow, grow), 3, 3)


def _frame_now(frames: list[Frame]) -> Frame:
    length_s = (frames[-1].time_s - frames[0].time_s) * len(frames) / max(len(frames) - 1, 1)
    return frames[int(time.monotonic() / max(length_s, 0.1) % 1 * len(frames))]


def _paint_frame(painter: QPainter, area: QRectF, frame: Frame, place: Place | None) -> None:
    height = min(area.height(), area.width() / frame.aspect)
    fitted = QRectF(0, 0, height * frame.aspect, height)
    fitted.moveCenter(area.center())
    pixels = frame.rgb.tobytes()  # The image borrows them.
    image = QImage(pixels, frame.width, frame.height, 3 * frame.width, QImage.Format.Format_RGB888)
    painter.drawImage(fitted, image)
    if place:
        painter.setPen(QPen(QColor(INK), 1.5))
        painter.setBrush(QColor("white"))
        painter.drawEllipse(fitted.topLeft() + QPointF(place.x, place.y) * height, 4.5, 4.5)
