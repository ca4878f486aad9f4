"""Live's painted read-outs: the top scores, the known actions and the strip of recent ones."""

from PyQt6.QtCore import QRectF, QSize, Qt
from PyQt6.QtGui import QColor, QPainter, QPaintEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from jointwise.gui.timeline import Bar, Lane
from jointwise.gui.timeline.painting import LANE_PX, Scale, paint_lane, paint_title
from jointwise.render.figures import person_title
from jointwise.render.palette import INK, action_colour, person_colour
from jointwise.workflows.history import RECENT_S, RecentActions
from jtgraphformer.spec import Action

_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
_ELIDE = Qt.TextElideMode.ElideRight


class ScoreBars(QWidget):
    _ROWS, _ROW_PX, _NAME_PX, _NUMBER_PX = 3, 22, 104, 40
    _LEAST_SCORE = 0.01

    def __init__(self) -> None:
        super().__init__()
        self.top: list[tuple[str, float]] = []
        self.setFixedHeight(self._ROWS * self._ROW_PX)

    def show_scores(self, scores: dict[str, float]) -> None:
        best = sorted(scores.items(), key=lambda item: -item[1])[: self._ROWS]
        top = [(name, score) for name, score in best if score >= self._LEAST_SCORE]
        if top != self.top:
            self.top = top
            self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place in range(self._ROWS):
                line = QRectF(0, place * self._ROW_PX, self.width(), self._ROW_PX)
                track = line.adjusted(self._NAME_PX, 8, -self._NUMBER_PX, -8)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(self.palette().button())
                painter.drawRoundedRect(track, 3, 3)
                if place >= len(self.top):
                    painter.setPen(self.palette().placeholderText().color())
                    painter.drawText(line, _LEFT, "–")
                    continue
                name, score = self.top[place]
                track.setWidth(max(score * track.width(), 6))
                painter.setBrush(QColor(action_colour(name)))
                painter.drawRoundedRect(track, 3, 3)
                painter.setPen(self.palette().text().color())
                painter.drawText(line, _LEFT, self.fontMetrics().elidedText(name, _ELIDE, self._NAME_PX - 6))
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(line, _RIGHT, f"{score:.0%}")


class KnownActions(QWidget):
    """Lights up the actions that are being done, and dims those that the framing hides."""

    _CHIP_PX, _GAP_PX = 23, 4

    def __init__(self) -> None:
        super().__init__()
        self.known: list[Action] = []
        self._state: tuple[frozenset[str], frozenset[str]] = (frozenset(), frozenset())
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_known(self, actions: tuple[Action, ...]) -> None:
        self.known = sorted(actions, key=lambda action: not action.taught)
        self.setAccessibleName(", ".join(action.name for action in self.known))
        self.updateGeometry()
        self.update()

    def show_state(self, active: frozenset[str], hidden: frozenset[str]) -> None:
        if (active, hidden) != self._state:
            self._state = (active, hidden)
            self.update()

    def heightForWidth(self, width: int) -> int:
        return int(max((box.bottom() for box in self._boxes(width)), default=0))

    def sizeHint(self) -> QSize:
        return QSize(self.width(), self.heightForWidth(self.width()))

    def paintEvent(self, event: QPaintEvent | None) -> None:
        active, hidden = self._state
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for action, box in zip(self.known, self._boxes(self.width()), strict=True):
                lit = action.name in active
                painter.setOpacity(0.35 if action.needs in hidden and not lit else 1)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(action_colour(action.name)) if lit else self.palette().button())
                painter.drawRoundedRect(box, 7, 7)
                painter.setPen(QColor(INK) if lit else self.palette().text().color())
                name = self.fontMetrics().elidedText(action.name, _ELIDE, int(box.width()) - 8)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)

    def _boxes(self, width: int) -> list[QRectF]:
        boxes, x, y = [], 0, 0
        for action in self.known:
            own = min(self.fontMetrics().horizontalAdvance(action.name) + 16, width)
            if x + own > width:
                x, y = 0, y + self._CHIP_PX + self._GAP_PX
            boxes.append(QRectF(x, y, own, self._CHIP_PX))
            x += own + self._GAP_PX
        return boxes


class RecentStrip(QWidget):
    _LANES = 2

    def __init__(self) -> None:
        super().__init__()
        self.recent = RecentActions()
        self.setFixedHeight(self._LANES * LANE_PX)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        now_s, palette = self.recent.now_s, self.palette()
        people = sorted(list(self.recent.by_person().items())[: self._LANES])
        scale = Scale(now_s - RECENT_S, RECENT_S, self.width())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not people:
                painter.setPen(palette.placeholderText().color())
                painter.drawText(
                    self.rect(), Qt.AlignmentFlag.AlignCenter, "The last 30 seconds of actions appear here"
                )
            for place, (person, segments) in enumerate(people):
                bars, whole = list(map(Bar.of_segment, segments)), [(scale.start_s, now_s)]
                lane = Lane(person, person_title(person), person_colour(person), bars, whole)
                top = (self.height() - len(people) * LANE_PX) // 2 + place * LANE_PX
                painter.setClipping(False)
                paint_title(painter, lane, palette, top)
                painter.setClipRect(QRectF(scale.x(scale.start_s), 0, self.width(), self.height()))
                paint_lane(painter, lane, scale, palette, top)
