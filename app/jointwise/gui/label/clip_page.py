"""One video: the player, the timeline, and the keys that edit its labels."""

import threading
from collections.abc import Callable
from dataclasses import replace

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QWidget

from jointwise.gui.label.lanes import lanes_of
from jointwise.gui.label.looks import suggestion_text
from jointwise.gui.label.tasks import Tasks
from jointwise.gui.parts import button, column, shortcut, text
from jointwise.gui.player import Player
from jointwise.gui.timeline import Bar, Timeline
from jointwise.labels.label import Label, Video
from jointwise.labels.store import LabelStore
from jointwise.pose.tracks import Track
from jointwise.render.figures import Figure
from jointwise.workflows.labelling.cells import Cell
from jointwise.workflows.labelling.editor import Editor, Outcome
from jointwise.workflows.poses import PoseFinder
from jointwise.workflows.scenes import RecordedScenes
from jointwise.workflows.settings import Settings

_HINT = "Enter accept · X reject · N next · I, O mark a span · P person · F similar · G grid · F1 all keys"
_LOOP_UP_TO_S = 12.0


class ClipPage(QWidget):
    """`edited` gives the `Outcome` of each command."""

    edited = pyqtSignal(object)

    def __init__(self, store: LabelStore, settings: Settings, tasks: Tasks) -> None:
        super().__init__()
        self._store, self._tasks = store, tasks
        # One engine serves every video whose poses have left the cache, since opening one takes seconds.
        self._poses, self._finding = PoseFinder(settings), threading.Lock()
        self.editor: Editor | None = None
        self.player, self.timeline = Player(), Timeline(editable=True)
        self._scenes, self._was_playing = RecordedScenes([]), False
        self.player.figures = self._figures_at
        self.player.bind_keys(self)
        self.timeline.follow(self.player)
        self._verdicts = (
            button("Reject", self._command(Editor.reject), tip="X"),
            button("Accept", self._command(Editor.accept), tip="Enter"),
        )
        for each in self._verdicts:
            self.player.bar.addWidget(each)
        layout = column(self.player, self.timeline, text(_HINT, "muted", wrap=True))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

        self.player.opened.connect(self._on_opened)
        self.player.time_changed.connect(self._on_time)
        self.player.person_clicked.connect(self._choose_person)
        self.timeline.lane_clicked.connect(self._choose_person)
        self.timeline.bar_clicked.connect(self._on_bar_clicked)
        self.timeline.bar_edited.connect(self._on_bar_edited)
        self.timeline.span_drawn.connect(lambda _, *span: self._adjust(lambda editor: editor.mark(*span)))
        for keys, act in {
            "Return": self._command(Editor.accept),
            "Enter": self._command(Editor.accept),
            "A": self._command(lambda editor, _: editor.accept_all()),
            "X": self._command(Editor.reject),
            "Delete": self._command(Editor.delete),
            "Backspace": self._command(Editor.delete),
            "S": self._command(Editor.split),
            "M": self._command(Editor.merge),
            "Shift+I": self._command(lambda editor, time_s: editor.move_edge(time_s, start=True)),
            "Shift+O": self._command(lambda editor, time_s: editor.move_edge(time_s, start=False)),
            "Shift+P": self._command(Editor.give_to_person),
            "I": lambda: self._adjust(lambda editor: editor.mark(in_s=self.player.time_s)),
            "O": lambda: self._adjust(lambda editor: editor.mark(out_s=self.player.time_s)),
            "P": lambda: self._adjust(Editor.next_person),
            "Down": lambda: self._select_beside(1),
            "Up": lambda: self._select_beside(-1),
            "Escape": lambda: self._adjust(lambda editor: editor.select(None)),
        }.items():
            shortcut(self, keys, act)

    def shutdown(self) -> None:
        """After the tasks have ended."""
        self.player.shutdown()
        self._poses.close()

    def show_video(self, video: Video, start_s: float = 0.0) -> None:
        self.editor, self._scenes, self._was_playing = Editor(self._store, video), RecordedScenes([]), False
        self.player.open(self._store.folder / video.name)
        self.player.seek(start_s)
        self.timeline.set_duration(self.editor.duration_s)
        self._load_skeletons()
        self._redraw()

    def reload(self, video: Video) -> None:
        if self.editor:
            analysed_again = video.model != self.editor.video.model
            self.editor.reload(video)
            if analysed_again:
                self._load_skeletons()
            self._redraw()

    def apply(self, action: str) -> None:
        self._command(lambda editor, time_s: editor.apply(action, time_s))()

    def hold_span(self) -> None:
        """End an open span here, since the video plays on while a name is typed."""
        if self.editor and (span := self.editor.marked(self.player.time_s)) and span[0] < span[1]:
            self._adjust(lambda editor: editor.mark(*span))

    def example(self) -> Cell | None:
        return Cell(self.editor.video, self.editor.example(self.player.time_s)) if self.editor else None

    def _figures_at(self, time_s: float) -> list[Figure]:
        """It also sets the caption, so that the eye can stay on the picture."""
        suggestion = self.editor.suggestion_shown(time_s) if self.editor else None
        self.player.stage.caption = (
            suggestion_text(suggestion.action, suggestion.confidence) if suggestion else ""
        )
        return [
            replace(figure, highlighted=bool(self.editor and figure.person == self.editor.person))
            for figure in self._scenes.figures_at(time_s)
        ]

    def _command(self, act: Callable[[Editor, float], Outcome]) -> Callable[[], None]:
        def run(editor: Editor) -> None:
            outcome = act(editor, self.player.time_s)
            if outcome.seek_s is not None:
                self.player.seek(outcome.seek_s)
            self.edited.emit(outcome)

        return lambda: self._adjust(run)

    def _adjust(self, act: Callable[[Editor], object]) -> None:
        if editor := self.editor:
            self._tasks.attempt(lambda: act(editor))
            self._redraw()

    def _choose_person(self, person: int | None) -> None:
        self._adjust(lambda editor: editor.choose(person))

    def _select_beside(self, step: int) -> None:
        if self.editor and (label := self.editor.select_beside(step)):
            self.player.seek(label.start_s)
        self._redraw()

    def _on_bar_clicked(self, bar: Bar) -> None:
        if isinstance(label := bar.key, Label):
            self._adjust(lambda editor: editor.select(label))

    def _on_bar_edited(self, bar: Bar, start_s: float, end_s: float) -> None:
        if isinstance(label := bar.key, Label):
            self._command(lambda editor, _: editor.move(label, start_s, end_s))()
        else:
            self._adjust(lambda editor: editor.mark(start_s, end_s))

    def _on_opened(self) -> None:
        if self.editor:
            self.editor.duration_s = self.editor.duration_s or self.player.duration_s
            self._redraw()
            if self.isVisible():
                self.player.play()

    def _on_time(self, time_s: float) -> None:
        ran_out = self._was_playing and not self.player.playing and 0 < self.player.duration_s <= time_s
        self._was_playing = self.player.playing
        if self.editor and self.editor.mark_in_s is not None and self.editor.mark_out_s is None:
            self._redraw()
        elif ran_out and self.player.duration_s <= _LOOP_UP_TO_S:
            self.player.play()

    def _redraw(self) -> None:
        if self.editor:
            self.timeline.set_lanes(lanes_of(self.editor, self.player.time_s))
            self.timeline.select(self.editor.selected)
            for each in self._verdicts:
                each.setEnabled(bool(self.editor.suggestions))
            self.player.refresh()

    def _load_skeletons(self) -> None:
        self._tasks.cancel("skeletons")
        if not self.editor or not self.editor.video.people:
            return
        path = self._store.folder / self.editor.video.name

        def find(report: Callable[[object], None]) -> list[Track]:
            with self._finding:
                report(None)  # Stop here if another video is on show by now.
                return self._poses.find(path, report).tracks

        def show(tracks: list[Track]) -> None:
            self._scenes = RecordedScenes(tracks)
            self.player.refresh()

        self._tasks.start("skeletons", find, show, quiet=True)
