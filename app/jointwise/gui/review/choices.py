"""The sensitivity and the choice of actions."""

from PyQt6.QtCore import QSize, Qt, QTimer, pyqtSignal
from PyQt6.QtWidgets import QListView, QListWidget, QListWidgetItem, QSlider

from jointwise.gui.parts import STRETCH, Card, button, heading, row, text
from jointwise.recognition.segmenter import Selection

_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class ChoicesPanel(Card):
    changed = pyqtSignal()

    def __init__(self) -> None:
        self.sensitivity = QSlider(Qt.Orientation.Horizontal)
        self.sensitivity.setRange(0, 20)
        self.sensitivity.setValue(10)
        self.sensitivity.setPageStep(2)
        self.sensitivity.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.sensitivity.setAccessibleName("Sensitivity")
        self._list = QListWidget()
        self.boxes: dict[str, QListWidgetItem] = {}
        super().__init__(
            heading("Sensitivity"),
            row(text("Low", "muted"), self.sensitivity, text("High", "muted")),
            row(
                *(heading("Actions"), STRETCH),
                button("All", lambda: self._check_all(_CHECKED), "quiet"),
                button("None", lambda: self._check_all(_UNCHECKED), "quiet"),
            ),
            self._list,
        )
        self._list.setResizeMode(QListView.ResizeMode.Adjust)
        self._list.setFlow(QListView.Flow.LeftToRight)
        self._list.setWrapping(True)
        self._list.setGridSize(QSize(134, 21))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setSelectionMode(QListView.SelectionMode.NoSelection)
        self._list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._list.setFixedHeight(10 * 21 + 6)
        # Changes that come together, as from "All" or a quick drag, are worked out once.
        self._soon = QTimer(self)
        self._soon.setSingleShot(True)
        self._soon.timeout.connect(self.changed)
        self.sensitivity.valueChanged.connect(lambda: self._soon.start(0))
        self._list.itemChanged.connect(lambda: self._soon.start(0))

    @property
    def selection(self) -> Selection:
        chosen = frozenset(name for name, box in self.boxes.items() if box.checkState() == _CHECKED)
        return Selection(self.sensitivity.value() / 20, None if len(chosen) == len(self.boxes) else chosen)

    def show_actions(self, names: list[str]) -> None:
        if names == list(self.boxes):
            return
        left_out = {name for name, box in self.boxes.items() if box.checkState() != _CHECKED}
        self._list.clear()
        self.boxes = {name: QListWidgetItem(name) for name in names}
        for name, box in self.boxes.items():
            box.setCheckState(_UNCHECKED if name in left_out else _CHECKED)
            box.setSizeHint(self._list.gridSize())
            self._list.addItem(box)

    def _check_all(self, state: Qt.CheckState) -> None:
        for box in self.boxes.values():
            box.setCheckState(state)
