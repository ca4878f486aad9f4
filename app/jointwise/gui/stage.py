"""The picture with its figures, or a message in their place."""

from PyQt6.QtCore import QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QFont, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QPushButton, QSizePolicy, QWidget

from jointwise.gui.parts import STRETCH, Card, column, row, text
from jointwise.render.figures import Figure, Look, figure_at
from jointwise.render.palette import STAGE
from jointwise.render.placement import Placement
from jointwise.render.scene import paint_scene
from jointwise.video.frame import Frame


class Stage(QWidget):
    """`clicked` gives the id of the person under the pointer, or 0 for nobody."""

    clicked = pyqtSignal(int)
    painted = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.frame: Frame | None = None
        self.figures: list[Figure] = []
        self.look = Look()
        self.caption = ""
        self.headline = ""
        self.setMinimumSize(320, 180)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMouseTracking(True)

        self._title, self._detail = text(style="title", wrap=True), text(style="muted", wrap=True)
        for label in (self._title, self._detail):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            label.setFixedWidth(400)
        self._offers, self._offer_row = QWidget(), row(STRETCH, STRETCH)
        self._offers.setLayout(self._offer_row)
        self._panel = Card(self._title, self._detail, self._offers, margin=22)
        self._panel.body.setSpacing(12)
        self._panel.hide()
        self.setLayout(column(STRETCH, row(STRETCH, self._panel, STRETCH), STRETCH))

    @property
    def message(self) -> str:
        return "" if self._panel.isHidden() else f"{self._title.text()}\n{self._detail.text()}"

    def show_scene(self, frame: Frame | None, figures: list[Figure]) -> None:
        self.frame, self.figures = frame, figures
        self.update()

    def set_look(self, look: Look) -> None:
        self.look = look
        self.update()

    def offer(self, *buttons: QPushButton) -> None:
        """Buttons that stand under a message."""
        for each in buttons:
            self._offer_row.insertWidget(self._offer_row.count() - 1, each)

    def show_message(self, title: str, detail: str = "", offers: bool = True) -> None:
        """An empty title hides the message."""
        self._title.setText(title)
        self._detail.setText(detail)
        self._detail.setVisible(bool(detail))
        self._offers.setVisible(offers and self._offer_row.count() > 2)
        self._panel.setVisible(bool(title))

    def placement(self) -> Placement | None:
        return (
            Placement.fitted(self.frame.aspect, QRectF(self.rect()), self.look.mirror) if self.frame else None
        )

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(STAGE))
            corner = 0 if (window := self.window()) and window.isFullScreen() else 10
            painter.drawRoundedRect(QRectF(self.rect()), corner, corner)
            if self.frame and (placement := self.placement()):
                paint_scene(painter, placement, self.frame, self.figures, self.look)
            self._paint_banner(painter, self.headline, max(self.height() // 14, 20), at_top=True)
            self._paint_banner(painter, self.caption, max(self.height() // 38, 13), at_top=False)
        self.painted.emit()

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        over = event is not None and self._person_under(event)
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self._person_under(event))

    def _person_under(self, event: QMouseEvent) -> int:
        placement = self.placement()
        figure = figure_at(self.figures, *placement.to_frame(event.position())) if placement else None
        return figure.person if figure else 0

    def _paint_banner(self, painter: QPainter, content: str, size_px: int, at_top: bool) -> None:
        if not content:
            return
        font = QFont(self.font())
        font.setPixelSize(size_px)
        font.setBold(at_top)
        metrics = QFontMetricsF(font)
        content = metrics.elidedText(content, Qt.TextElideMode.ElideRight, self.width() - 3 * size_px)
        box = QRectF(0, 0, metrics.horizontalAdvance(content) + 1.6 * size_px, 1.9 * size_px)
        # The headline keeps to a corner, since heads are at the top of the middle.
        box.moveTo(
            *((14, 14) if at_top else ((self.width() - box.width()) / 2, self.height() - box.height() - 14))
        )
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(11, 14, 19, 205))
        painter.drawRoundedRect(box, size_px / 2, size_px / 2)
        painter.setFont(font)
        painter.setPen(QColor("white"))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, content)
