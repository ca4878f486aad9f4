"""The one window, with its three workspaces. Each is built when it is first shown."""

from functools import cached_property, partial
from pathlib import Path

from PyQt6.QtCore import QByteArray, QEvent, Qt
from PyQt6.QtGui import QActionGroup, QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PyQt6.QtWidgets import QFrame, QLabel, QStackedWidget, QWidget

from jointwise.gui.parts import STRETCH, button, column, menu_button, menu_item, row, shortcut, text
from jointwise.gui.theme import RESOURCES, THEMES, apply_theme
from jointwise.workflows.preferences import Preferences
from jointwise.workflows.settings import Settings
lazy from jointwise.gui.label.workspace import LabelWorkspace
lazy from jointwise.gui.live.workspace import LiveWorkspace
lazy from jointwise.gui.review.workspace import ReviewWorkspace

WORKSPACES = ("live", "review", "label")


class MainWindow(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.preferences = Preferences.load()
        self.current = ""
        self._built: dict[str, LiveWorkspace | ReviewWorkspace | LabelWorkspace] = {}
        apply_theme(self.preferences.theme)
        self.setWindowTitle("Jointwise")
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
        self.setAcceptDrops(True)
        self._stack, self._header = QStackedWidget(), self._build_header()
        self.setLayout(column(self._header, self._stack, gap=0))
        self.resize(1280, 720)
        self.restoreGeometry(QByteArray.fromHex(self.preferences.geometry.encode()))
        for number, name in enumerate(WORKSPACES, 1):
            shortcut(self, f"Ctrl+{number}", partial(self.show_workspace, name))
        shortcut(self, "F11", self.toggle_full_screen)
        shortcut(self, "Ctrl+Q", self.close)

    @cached_property
    def live(self) -> LiveWorkspace:
        live = self._built["live"] = LiveWorkspace(self._settings, self.preferences)
        live.full_screen_requested.connect(self.toggle_full_screen)
        live.set_presenting(self.isFullScreen())
        shortcut(
            live,
            "Esc",
            lambda: self.toggle_full_screen() if self.isFullScreen() else live.teaching.stop_lesson(),
        )
        return live

    @cached_property
    def review(self) -> ReviewWorkspace:
        review = self._built["review"] = ReviewWorkspace(self._settings, self.preferences)
        shortcut(review, "Ctrl+O", review.choose_video)
        return review

    @cached_property
    def label(self) -> LabelWorkspace:
        label = self._built["label"] = LabelWorkspace(self._settings)
        return label

    def show_workspace(self, name: str) -> None:
        workspace = getattr(self, name)
        if self.current == "live" and name != "live":
            self.live.suspend()  # The camera is on only while its picture is shown.
        self.current = name
        self.tabs[name].setChecked(True)
        self._stack.addWidget(workspace)
        self._stack.setCurrentWidget(workspace)
        workspace.setFocus()
        self._show_header()
        if name == "live":
            self.live.resume()

    def open_path(self, path: Path) -> None:
        """A folder is for labelling and a file is for review."""
        self.show_workspace("label" if path.is_dir() else "review")
        if path.is_dir():
            self.label.open_folder(path)
        else:
            self.review.open(path)

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def set_theme(self, theme: str) -> None:
        self.preferences.theme = theme
        apply_theme(theme)

    def changeEvent(self, event: QEvent | None) -> None:
        if event and event.type() == QEvent.Type.WindowStateChange:
            self._show_header()

    def dragEnterEvent(self, event: QDragEnterEvent | None) -> None:
        if event and _dropped(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent | None) -> None:
        if event and (path := _dropped(event)):
            self.open_path(path)

    def closeEvent(self, event: QCloseEvent | None) -> None:
        if not self.isFullScreen():
            self.preferences.geometry = self.saveGeometry().data().hex()
        self.preferences.save()
        self.hide()  # Waiting for a model that is still loading should not look like a hang.
        for workspace in self._built.values():
            workspace.shutdown()

    def _show_header(self) -> None:
        self._header.setVisible(not (self.isFullScreen() and self.current == "live"))
        if "live" in self._built:
            self.live.set_presenting(self.isFullScreen())

    def _build_header(self) -> QFrame:
        logo = QLabel()
        logo.setPixmap(self.windowIcon().pixmap(24, 24))
        self.tabs = {
            name: button(name.title(), partial(self.show_workspace, name), "tab", f"Ctrl+{number}")
            for number, name in enumerate(WORKSPACES, 1)
        }
        for tab in self.tabs.values():
            tab.setCheckable(True)
            tab.setAutoExclusive(True)
        theme_button, menu = menu_button("Theme", "tab")
        group = QActionGroup(menu)
        for theme in THEMES:
            item = menu_item(menu, theme.title(), partial(self.set_theme, theme))
            item.setCheckable(True)
            item.setChecked(theme == self.preferences.theme)
            group.addAction(item)
        layout = row(logo, text("Jointwise", "title"), *self.tabs.values(), STRETCH, theme_button)
        layout.insertSpacing(2, 22)
        layout.setContentsMargins(12, 6, 10, 6)
        header = QFrame()
        header.setObjectName("header")
        header.setLayout(layout)
        return header


def _dropped(event: QDropEvent) -> Path | None:
    data = event.mimeData()
    return next((Path(url.toLocalFile()) for url in (data.urls() if data else ()) if url.isLocalFile()), None)
