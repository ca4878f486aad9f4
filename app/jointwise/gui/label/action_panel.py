"""The folder's actions with their keys, and the type-ahead that finds or adds one."""

from PyQt6.QtCore import QPoint, Qt, pyqtSignal
from PyQt6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem

from jointwise.gui.label.looks import label_colour
from jointwise.gui.parts import Card, dot, heading, shortcut
from jointwise.labels.label import NOTHING
from jointwise.workflows.labelling.choices import choices
from jointwise.workflows.labelling.editor import action_title

NOTHING_KEY = "0"


class ActionPanel(Card):
    """`menu_wanted` gives an action and a point on the screen. `left` hands the keyboard back."""

    chosen = pyqtSignal(str)
    menu_wanted = pyqtSignal(str, object)
    left = pyqtSignal()

    def __init__(self, known: list[str]) -> None:
        self._known = known
        self._keys: dict[str, str] = {}
        self._counts: dict[str, int] = {}
        self.shown: list[str] = []
        self.field, self.view = QLineEdit(), QTreeWidget()
        super().__init__(heading("Actions"), self.field, self.view)
        self.setFixedWidth(250)
        self.field.setPlaceholderText("Press / to find or add")
        self.view.setColumnCount(3)
        self.view.setHeaderHidden(True)
        self.view.setRootIsDecorated(False)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header = self.view.header()
        assert header
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(16)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.view.clicked.connect(lambda index: self._choose(index.row()))
        self.view.customContextMenuRequested.connect(self._ask_for_menu)
        self.field.textChanged.connect(self._fill)
        self.field.returnPressed.connect(lambda: self._choose(self.view.currentIndex().row()))
        shortcut(self.field, "Escape", lambda: self._choose(-1))
        shortcut(self.field, "Down", lambda: self._move(1))
        shortcut(self.field, "Up", lambda: self._move(-1))
        shortcut(
            self.field,
            "F2",
            lambda: self._ask_for_menu(self.view.visualRect(self.view.currentIndex()).center()),
        )
        self._fill()

    def set_actions(self, keys: dict[str, str], counts: dict[str, int]) -> None:
        # A label can outlive its action in the list when two windows undo across each other.
        keys = keys | {name: "" for name in counts if name not in keys and name != NOTHING}
        if (keys, counts) != (self._keys, self._counts):
            self._keys, self._counts = keys, counts
            self._fill()

    def action_of(self, key: str) -> str | None:
        return (
            NOTHING if key == NOTHING_KEY else next((n for n, own in self._keys.items() if own == key), None)
        )

    def _fill(self) -> None:
        self.shown = choices(self.field.text(), self._keys, self._known)
        self.view.clear()
        for name in self.shown:
            key = NOTHING_KEY if name == NOTHING else self._keys.get(name, "+")
            count = f"{self._counts[name]:,}" if name in self._counts else "new" if key == "+" else ""
            item = QTreeWidgetItem(self.view, [key, action_title(name), count])
            item.setIcon(1, dot(label_colour(name)))
            item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setForeground(2, self.palette().placeholderText())
        self.view.setCurrentItem(self.view.topLevelItem(0) if self.field.text().strip() else None)

    def _move(self, step: int) -> None:
        self.view.setCurrentItem(
            self.view.topLevelItem((self.view.currentIndex().row() + step) % len(self.shown))
        )

    def _choose(self, row: int) -> None:
        name = self.shown[row] if row >= 0 else ""
        self.field.clear()
        self.view.setCurrentItem(None)
        self.left.emit()
        if name:
            self.chosen.emit(name)

    def _ask_for_menu(self, point: QPoint) -> None:
        row = self.view.indexAt(point).row()
        if row >= 0 and self.shown[row] in self._keys:
            self.menu_wanted.emit(self.shown[row], self.view.mapToGlobal(point))
