"""Starting Qt and the window."""

import os
import signal
import sys
from pathlib import Path

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtWidgets import QApplication, QMessageBox

from jointwise.gui.jobs import explain
from jointwise.gui.theme import apply_theme
from jointwise.gui.window import MainWindow
from jointwise.video.source import Source
from jointwise.workflows.settings import Settings
from jtgraphformer.spec import BUILT_IN_MODEL, ModelSpec

_FONT_PX = 13


def start_application() -> QApplication:
    # OpenCV points these at the Qt 5 that it carries.
    for name in ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR"):
        if "cv2" in Path(os.environ.get(name, "")).parts:
            del os.environ[name]
    application = QApplication(["jointwise"])
    application.setApplicationName("Jointwise")
    application.setStyle("Fusion")
    font = application.font()
    font.setPixelSize(_FONT_PX)
    application.setFont(font)
    return application


def run_window(
    settings: Settings, source: Source | None = None, review: Path | None = None, label: Path | None = None
) -> None:
    """Open Review or Label on a path, or else Live on `source` or the usual camera."""
    ModelSpec.read(settings.model or BUILT_IN_MODEL)  # A bad model is named before any window opens.
    application = start_application()
    window = MainWindow(settings)
    try:
        if path := review or label:
            window.open_path(path)
        else:
            window.live.source = source
            window.show_workspace("live")
        window.show()
        if hints := application.styleHints():
            hints.colorSchemeChanged.connect(lambda: apply_theme(window.preferences.theme))
        # Left alone, PyQt ends the process on any exception in a slot, and unsaved work with it.
        sys.excepthook = lambda kind, error, trace: _tell(window, error)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: QTimer.singleShot(0, application.exit))
        # Python handles a signal only when some Python code runs.
        pulse = QTimer(window)
        pulse.timeout.connect(lambda: None)
        pulse.start(200)
        application.exec()
    finally:
        sys.excepthook = sys.__excepthook__
        window.close()


def _tell(window: MainWindow, error: BaseException) -> None:
    message = explain(error)
    if not any(box.isVisible() for box in window.findChildren(QMessageBox)):
        box = QMessageBox(QMessageBox.Icon.Warning, "Jointwise", message, parent=window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.open()
