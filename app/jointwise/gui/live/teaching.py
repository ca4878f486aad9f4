"""Teaching an action in Live, and looking after the taught ones."""

import time
from collections.abc import Callable
from pathlib import Path

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QLineEdit, QProgressBar, QPushButton, QTreeWidget, QTreeWidgetItem

from jointwise.gui import dialogs
from jointwise.gui.jobs import EXPECTED_ERRORS, Job, explain
from jointwise.gui.parts import STRETCH, Card, Notice, button, dot, heading, row, text
from jointwise.pose.tracks import Track
from jointwise.render.figures import Figure
from jointwise.render.palette import action_colour
from jointwise.workflows.lesson import TAKES, Lesson
from jointwise.workflows.settings import Settings
from jointwise.workflows.sights import Sight
from jointwise.workflows.taught import MAX_NAME_LENGTH, MIN_TAKES, TaughtActions
from jtgraphformer.files import replacing

_MORE_TAKES = 3
_KEY = Qt.ItemDataRole.UserRole
_INVITATION = "Name an action and do it five times. Only the skeleton is kept."


class TeachPanel(Card):
    """`model_changed` gives the path of the model to use, or None for the built-in one."""

    model_changed = pyqtSignal(object)

    def __init__(self, settings: Settings, notice: Notice) -> None:
        self._settings, self._notice = settings, notice
        self._store = TaughtActions()
        self.model = settings.model
        self.lesson: Lesson | None = None
        self.learning: Job | None = None
        self._replay: tuple[Track, float] | None = None
        self._playing = False

        self.name = QLineEdit()
        self.name.setPlaceholderText("New action")
        self.name.setMaxLength(MAX_NAME_LENGTH)
        self.name.returnPressed.connect(self._start_or_stop)
        self.start = button("Teach", self._start_or_stop, "primary")
        self._status = text(_INVITATION, "muted", wrap=True)
        self._progress = QProgressBar()
        self._progress.hide()
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(14)
        self.tree.setMinimumHeight(50)
        self.tree.currentItemChanged.connect(self._show_buttons)
        self._save = self._quiet("Save model…", self._save_model)
        self.action_buttons = [
            self._quiet(*each)
            for each in (("More takes", self._more), ("Rename", self._rename), ("Remove", self._remove))
        ]
        self.take_buttons = [
            self._quiet(*each)
            for each in (("Replay", self._play_take), ("Do again", self._redo), ("Delete", self._delete))
        ]
        super().__init__(
            row(heading("Your own actions"), STRETCH, self._save),
            row(self.name, self.start),
            *(self._status, self._progress, self.tree),
            row(*self.action_buttons, *self.take_buttons, STRETCH, gap=2),
        )
        self._show_buttons()
        if settings.model:
            self._status.setText("Teaching adds to the built-in model. Start without --model to teach.")
            self.setEnabled(False)
        else:
            self._guarded(self._changed)

    def set_playing(self, playing: bool) -> None:
        self._playing = playing
        if not playing:
            self.stop_lesson()

    def watch(self, sight: Sight) -> None:
        if (lesson := self.lesson) and (take := lesson.push(sight)):
            self._guarded(lambda: self._store.add_take(lesson.action, take, lesson.in_place_of))
            if lesson.done:
                self.stop_lesson()
            else:
                self._guarded(lambda: self._list(lesson.action))

    def replayed(self) -> list[Figure] | None:
        """The take that is being replayed, as of now."""
        if self._replay is None:
            return None
        track, started_at = self._replay
        if (time_s := time.perf_counter() - started_at) > track.end_s:
            self._replay = None
        pose = track.pose_at(time_s)
        return [Figure(1, pose, name="Replay")] if pose else []

    def stop_lesson(self) -> None:
        lesson, self.lesson = self.lesson, None
        if lesson:
            self.start.setText("Teach")
            self._guarded(lambda: self._changed(lesson.action))

    def shutdown(self) -> None:
        self.lesson = None
        self._stop_learning()

    def _quiet(self, title: str, act: Callable[[], None]) -> QPushButton:
        return button(title, lambda: self._guarded(act), "quiet")

    def _guarded(self, act: Callable[[], object]) -> None:
        try:
            act()
        except EXPECTED_ERRORS as error:
            self._notice.warn(explain(error))

    def _start_or_stop(self) -> None:
        if self.lesson:
            self.stop_lesson()
        else:
            self._guarded(lambda: self._begin(Lesson(self._store.checked_name(self.name.text()), TAKES)))

    def _begin(self, lesson: Lesson) -> None:
        if not self._playing:
            self._notice.warn("Teaching needs a picture. Choose a camera first.")
            return
        self._notice.clear()
        self.lesson, self._replay = lesson, None
        self.name.clear()
        self.start.setText("Stop")
        self._status.setText("Do it once in each take, from rest to rest.")
        self._show_buttons()

    def _selected(self) -> tuple[str, str]:
        """The action and the take's id. Either may be empty."""
        item = self.tree.currentItem()
        return item.data(0, _KEY) if item else ("", "")

    def _more(self) -> None:
        self._begin(Lesson(self._selected()[0], _MORE_TAKES))

    def _redo(self) -> None:
        action, take = self._selected()
        self._begin(Lesson(action, 1, in_place_of=take))

    def _play_take(self) -> None:
        self._replay = (self._store.take(self._selected()[1]), time.perf_counter())

    def _delete(self) -> None:
        action, take = self._selected()
        self._store.remove_take(take)
        self._changed(action)

    def _rename(self) -> None:
        action = self._selected()[0]
        if typed := dialogs.ask_text(self, "Rename", "The action's new name", action):
            self._changed(self._store.rename(action, typed))

    def _remove(self) -> None:
        action = self._selected()[0]
        if dialogs.confirm(self, f"Remove “{action}” and its takes?", "Remove"):
            self._store.remove(action)
            self._changed()

    def _save_model(self) -> None:
        model = self.model
        if model and (
            out := dialogs.choose_target(self, "Save the model", Path.home() / "taught.safetensors")
        ):
            with replacing(out) as partial:
                partial.write_bytes(model.read_bytes())
            self._notice.tell(f"Saved {out}. Every command takes it with --model.")

    def _changed(self, shown: str = "") -> None:
        self._stop_learning()
        self._list(shown)
        self._status.setText(_INVITATION)
        wanted = self._store.model_path()
        if wanted is None or wanted.exists():
            self._learned(self._store.learn(self._settings))
            return
        job = self.learning = Job(lambda report: self._store.learn(self._settings, report))
        job.progressed.connect(lambda share: self._progress.setValue(round(100 * share)))
        job.succeeded.connect(self._learned)
        job.failed.connect(self._failed)
        self._status.setText("Learning…")
        self._progress.setValue(0)
        self._progress.show()
        job.start()

    def _learned(self, report: list[str]) -> None:
        self._progress.hide()
        self.model = self._store.applied_to(self._settings).model
        self.model_changed.emit(self.model)
        self._show_buttons()
        if report:
            self._status.setText("Learned. Try it now.")
            self._notice.tell("\n".join(report))

    def _failed(self, message: str) -> None:
        self._progress.hide()
        self._status.setText(_INVITATION)
        self._notice.warn(message)

    def _stop_learning(self) -> None:
        job, self.learning = self.learning, None
        if job:
            job.cancel()
            job.wait()
        self._progress.hide()

    def _list(self, shown: str) -> None:
        self.tree.clear()
        for action, takes in self._store.actions().items():
            count = (
                f"{len(takes)} takes" if len(takes) >= MIN_TAKES else f"needs {MIN_TAKES - len(takes)} more"
            )
            item = QTreeWidgetItem(self.tree, [f"{action}  ·  {count}"])
            item.setIcon(0, dot(action_colour(action)))
            item.setData(0, _KEY, (action, ""))
            for number, take in enumerate(takes, 1):
                QTreeWidgetItem(item, [f"Take {number}"]).setData(0, _KEY, (action, take))
            if action == shown:
                item.setExpanded(True)
                self.tree.setCurrentItem(item)
        self._show_buttons()

    def _show_buttons(self) -> None:
        action, take = ("", "") if self.lesson else self._selected()
        for each in self.action_buttons:
            each.setVisible(bool(action) and not take)
        for each in self.take_buttons:
            each.setVisible(bool(take))
        self._save.setVisible(self.model not in (None, self._settings.model))
