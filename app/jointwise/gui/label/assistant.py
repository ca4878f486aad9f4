"""The model's part of the workspace: suggestions in the background, and the Train button."""

from collections.abc import Callable

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QProgressBar

from jointwise.gui.dialogs import show_text
from jointwise.gui.label.tasks import Tasks
from jointwise.gui.parts import Card, button, text
from jointwise.labels.label import Video
from jointwise.labels.store import LabelStore
from jointwise.workflows.labelling.suggesting import Suggester
from jointwise.workflows.labelling.training import Round, train_folder
from jointwise.workflows.settings import Settings

_STEPS = 1000
_WEAK_NAMED = 6


class Assistant(Card):
    """`refreshed` means that every video has the current model's suggestions."""

    refreshed = pyqtSignal()

    def __init__(self, store: LabelStore, settings: Settings, tasks: Tasks) -> None:
        self._store, self._settings, self._tasks = store, settings, tasks
        self._suggester: Suggester | None = None
        self._preferred: Video | None = None
        self.status, self._bar = text(style="muted", wrap=True), QProgressBar()
        self.train_button = button(
            "Train", self.toggle_training, "primary", "Learn from the labels so far (Ctrl+T)"
        )
        self._report, self.advice = "", text(wrap=True)
        self.report_button = button("Show the report", lambda: show_text(self, "Training", self._report))
        super().__init__(self.advice, self.report_button, self.status, self._bar, self.train_button)
        self.advice.hide()
        self.report_button.hide()
        self.setFixedWidth(250)
        self._bar.setRange(0, _STEPS)
        self._bar.setTextVisible(False)

    @property
    def busy(self) -> bool:
        return self._tasks.is_running("suggest") or self._tasks.is_running("train")

    def prefer(self, video: Video) -> None:
        self._preferred = video
        if self._suggester:
            self._suggester.prefer(video)

    def suggest(self) -> None:
        if self._tasks.is_running("train"):
            return
        self.train_button.setText("Train")
        self._suggester = Suggester(self._store.folder, self._settings)
        if self._preferred:
            self._suggester.prefer(self._preferred)
        self._show("Starting the model…", 0)

        def done(_: object) -> None:
            self._show("Suggestions are up to date.", 1)
            self.refreshed.emit()

        def progress(counts: tuple[int, int]) -> None:
            self._show(f"Suggesting: {counts[0]:,} of {counts[1]:,}", counts[0] / counts[1])

        def end() -> None:
            if self._bar.value() < _STEPS:
                self._show("Suggestions have stopped. Labelling still works.", 0)

        self._tasks.start("suggest", self._suggester.run, done, progress, end)

    def toggle_training(self) -> None:
        if self._tasks.is_running("train"):
            self._tasks.cancel("train")
            self.suggest()
            return
        folder, actions = self._store.folder, list(self._store.action_keys())

        def train(report: Callable[[float], None]) -> Round:
            return train_folder(folder, self._settings, actions, report)

        self._tasks.cancel("suggest")
        self.train_button.setText("Stop training")
        self._show("Training…", 0)
        self._tasks.start(
            "train", train, self._advise, lambda share: self._show("Training…", share), self.suggest
        )

    def _advise(self, trained: Round) -> None:
        self._report, weak = trained.report, ", ".join(trained.weak[:_WEAK_NAMED])
        if (others := len(trained.weak) - _WEAK_NAMED) > 0:
            weak += f" and {others} more"
        self.advice.setText(f"Label more of {weak}." if weak else "Every action has enough examples.")
        self.advice.show()
        self.report_button.show()

    def _show(self, message: str, share: float) -> None:
        self.status.setText(message)
        self._bar.setValue(int(share * _STEPS))
