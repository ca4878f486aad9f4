"""The Label workspace: an invitation until a folder is open, and then its desk."""

from collections.abc import Callable
from pathlib import Path

from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QFileDialog, QWidget

from jointwise.gui.label.desk import Desk
from jointwise.gui.label.tasks import Tasks
from jointwise.gui.parts import GAP, Notice, button, column, menu_item
from jointwise.gui.stage import Stage
from jointwise.labels.store import LabelStore
from jointwise.workflows.labelling.opening import known_actions, prepare_folder
from jointwise.workflows.settings import Settings

_INVITATION = (
    "Label a folder of videos",
    "The model suggests, you correct, and it learns. Labels are saved in the folder as you go, "
    "and the videos are never changed.",
)


class LabelWorkspace(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.desk: Desk | None = None
        self.notice, self._welcome = Notice(), Stage()
        self._tasks = Tasks(self.notice)
        self._welcome.offer(button("Open a folder…", self.choose_folder, "primary"))
        self._welcome.show_message(*_INVITATION)
        self._layout = column(self.notice, self._welcome, margin=GAP)
        self.setLayout(self._layout)

    def choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Choose a folder of videos"):
            self.open_folder(Path(folder))

    def open_folder(self, folder: Path) -> None:
        """If it cannot be opened, the folder that is open stays."""

        def prepare(_: Callable[[object], None]) -> list[str]:
            prepare_folder(folder)
            return known_actions(self._settings)

        def show(known: list[str]) -> None:
            self._close_desk()
            self.desk = Desk(LabelStore(folder), self._settings, known)
            menu_item(self.desk.menu, "Open another folder…", self.choose_folder)
            self._welcome.hide()
            self._layout.addWidget(self.desk, 1)
            self.desk.show()
            self.desk.page.setFocus()

        self.notice.clear()
        self._welcome.show_message(f"Opening {folder.absolute().name}…")
        self._tasks.start("open", prepare, show, on_end=lambda: self._welcome.show_message(*_INVITATION))

    def shutdown(self) -> None:
        self._tasks.shutdown()
        self._close_desk()

    def showEvent(self, event: QShowEvent | None) -> None:
        if self.desk:
            self.desk.page.setFocus()

    def _close_desk(self) -> None:
        if self.desk:
            self.desk.shutdown()
            self.desk.hide()
            self.desk.deleteLater()
            self.desk = None
            self._welcome.show()
