"""The questions that the window asks. Each returns None, or False, when the user cancels."""

from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import (
    QDialog,
    QFileDialog,
    QInputDialog,
    QLayout,
    QMessageBox,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from jointwise.video.discovery import VIDEO_SUFFIXES
from jointwise.workflows.preferences import Preferences


def choose_video(parent: QWidget, preferences: Preferences) -> Path | None:
    patterns = " ".join(f"*{suffix}" for suffix in sorted(VIDEO_SUFFIXES))
    chosen, _ = QFileDialog.getOpenFileName(
        parent, "Open a video", preferences.folder, f"Videos ({patterns});;All files (*)"
    )
    if not chosen:
        return None
    preferences.folder = str(Path(chosen).parent)
    return Path(chosen)


def choose_target(parent: QWidget, title: str, suggestion: Path) -> Path | None:
    """The answer has the suggestion's ending."""
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(suggestion), f"*{suggestion.suffix}")
    if not chosen:
        return None
    if Path(chosen).suffix.lower() == suggestion.suffix:
        return Path(chosen)
    # The dialog has asked about replacing only the name as it was typed.
    path = Path(chosen + suggestion.suffix)
    return path if not path.exists() or confirm(parent, f"Replace {path.name}?", "Replace") else None


def ask_text(parent: QWidget, title: str, prompt: str, content: str = "") -> str | None:
    answer, accepted = QInputDialog.getText(parent, title, prompt, text=content)
    return answer if accepted else None


def show_text(parent: QWidget, title: str, content: str) -> None:
    layout, page = QVBoxLayout(), QPlainTextEdit(content)
    page.setReadOnly(True)
    layout.addWidget(page)
    show_layout(parent, title, layout).resize(720, 400)


def show_layout(parent: QWidget, title: str, layout: QLayout) -> QDialog:
    dialog = QDialog(parent)
    dialog.setLayout(layout)
    dialog.setWindowTitle(title)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
    return dialog


def confirm(parent: QWidget, question: str, verb: str) -> bool:
    box = QMessageBox(
        QMessageBox.Icon.NoIcon, "Jointwise", question, QMessageBox.StandardButton.Cancel, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    yes = box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole)
    box.exec()
    return box.clickedButton() is yes
