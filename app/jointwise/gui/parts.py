"""Small widgets that the workspaces share. Text in them is always plain, since users write some of it."""

from collections.abc import Callable
from functools import cache

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtGui import QAction, QColor, QIcon, QKeySequence, QPainter, QPixmap, QShortcut
from PyQt6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

GAP = 10
SIDEBAR_PX = 310
STRETCH = None
_GOOD_NEWS_MS_A_LINE = 8000


def text(content: str = "", style: str = "", wrap: bool = False) -> QLabel:
    """`style` is "", "muted", "heading" or "title"."""
    label = QLabel(content)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setObjectName(style)
    label.setWordWrap(wrap)
    return label


def heading(content: str) -> QLabel:
    return text(content, "heading")


def button(
    title: str, on_click: Callable[[], object] | None = None, style: str = "", tip: str = ""
) -> QPushButton:
    """`style` is "", "primary" or "quiet". A click leaves the focus alone, so that the keys keep working."""
    widget = QPushButton(title.replace("&", "&&"))
    widget.setObjectName(style)
    widget.setToolTip(tip)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if on_click:
        widget.clicked.connect(lambda: on_click())
    return widget


def menu_button(title: str, style: str = "") -> tuple[QPushButton, QMenu]:
    widget = button(title, style=style)
    widget.setProperty("menu", True)
    menu = QMenu(widget)
    widget.setMenu(menu)
    return widget, menu


def menu_item(menu: QMenu, title: str, on_choose: Callable[[], object]) -> QAction:
    action = QAction(title.replace("&", "&&"), menu)
    action.triggered.connect(lambda: on_choose())
    menu.addAction(action)
    return action


def shortcut(widget: QWidget, keys: str, on_press: Callable[[], object]) -> None:
    """It works while the focus is in `widget` or below it."""
    binding = QShortcut(QKeySequence(keys), widget)
    binding.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    binding.activated.connect(on_press)


@cache
def dot(colour: str) -> QIcon:
    pixmap = QPixmap(48, 48)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawEllipse(9, 9, 30, 30)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


def row(*items: QWidget | QLayout | None, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margin)


def column(*items: QWidget | QLayout | None, gap: int = GAP, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin)


def _filled(
    layout: QBoxLayout, items: tuple[QWidget | QLayout | None, ...], gap: int, margin: int
) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


class Card(QFrame):
    """A raised panel. `body` is its column."""

    def __init__(self, *items: QWidget | QLayout | None, margin: int = 12) -> None:
        super().__init__()
        self.setObjectName("card")
        self.body = column(*items, gap=8, margin=margin)
        self.setLayout(self.body)


class Notice(QFrame):
    """A bar for one message. A problem stays until it is dismissed; good news goes by itself."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self._label = text(wrap=True)
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.clear)
        layout = row(self._label, button("Dismiss", self.clear, "quiet"))
        layout.setContentsMargins(12, 5, 6, 5)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    @property
    def message(self) -> str:
        return self._label.text()

    def tell(self, message: str) -> None:
        self._show(message, good=True)
        self._timer.start(_GOOD_NEWS_MS_A_LINE * len(message.splitlines()))

    def warn(self, message: str) -> None:
        self._show(message, good=False)

    def clear(self) -> None:
        self._timer.stop()
        self._label.clear()
        self.hide()

    def _show(self, message: str, good: bool) -> None:
        self._timer.stop()
        self._label.setText(message)
        self.setProperty("good", good)
        if style := self.style():
            style.polish(self)  # A style sheet does not follow a changed property by itself.
        self.show()
