"""The Live workspace: it shows what the session sees, and passes the user's choices on."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PyQt6.QtCore import Qt, QTimer, pyqtSignal
from PyQt6.QtWidgets import QWidget

from jointwise.gui.jobs import explain
from jointwise.gui.live.keeping import KeepButtons
from jointwise.gui.live.panels import KnownActions, RecentStrip, ScoreBars
from jointwise.gui.live.sources import SourcePicker
from jointwise.gui.live.teaching import TeachPanel
from jointwise.gui.parts import GAP, SIDEBAR_PX, STRETCH, Card, Notice, button, column, heading, row, text
from jointwise.gui.stage import Stage
from jointwise.gui.switches import LookSwitches
from jointwise.render.figures import Look, person_title
from jointwise.video.camera import Camera, ask_permission
from jointwise.video.capture import State, Status
from jointwise.video.source import Source
from jointwise.workflows.framing import framing_hint
from jointwise.workflows.history import PaintMeter, RecentActions
from jointwise.workflows.live import Listener, LiveSession, View
from jointwise.workflows.preferences import Preferences
from jointwise.workflows.settings import Settings
from jointwise.workflows.sights import Sight
from jtgraphformer.spec import BUILT_IN_MODEL, ModelSpec
lazy from jointwise.recognition.classifier import Classifier

_SLOW_TICK_MS = 100


class LiveWorkspace(QWidget):
    """The camera is on only between `resume` and `suspend`."""

    full_screen_requested = pyqtSignal()
    _viewed = pyqtSignal()
    _heard = pyqtSignal(object, object)

    def __init__(self, settings: Settings, preferences: Preferences) -> None:
        super().__init__()
        self._settings, self._preferences = settings, preferences
        self.source: Source | None = None
        self.session: LiveSession | None = None
        self.view: View | None = None
        self.sight = Sight(0.0)
        self.status = Status(State.OPENING)
        self._newest: View | None = None
        self._spec = ModelSpec.read(settings.model or BUILT_IN_MODEL)
        self._model, self._device = settings.model, ""
        self._meter = PaintMeter()
        self._build()
        self._viewed.connect(self._show_newest, Qt.ConnectionType.QueuedConnection)
        self._heard.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._ticker = QTimer(self)
        self._ticker.timeout.connect(self._show_read_outs)

    def play(self, source: Source) -> None:
        self.suspend()
        self.source = source
        self.resume()

    def resume(self) -> None:
        if self._ticker.isActive():
            return
        self._ticker.start(_SLOW_TICK_MS)
        self.source = self.source or self.picker.usual_camera()
        is_camera = isinstance(self.source, Camera)
        if is_camera:
            ask_permission()
        # Only one's own camera is expected to be a mirror.
        self.switches.mirror.setChecked(is_camera and self._preferences.mirror)
        self.strip.recent = RecentActions()
        self.session = self.session or self._new_session()
        self._apply_look()
        self.session.play(self.source)

    def suspend(self) -> None:
        self._ticker.stop()
        self.teaching.set_playing(False)
        self.keep.stop()
        if self.session:
            self.session.play(None)
        self.view = self._newest = None
        self.sight = Sight(0.0)
        self.stage.show_scene(None, [])

    def shutdown(self) -> None:
        self.teaching.shutdown()
        self.suspend()
        session, self.session = self.session, None
        if session:
            session.close()

    def set_presenting(self, presenting: bool) -> None:
        """Full screen keeps what a visitor needs, and hides the controls."""
        self._toolbar.setVisible(not presenting)
        self.teaching.setVisible(not presenting)

    def _build(self) -> None:
        preferences = self._preferences
        self.stage, self.notice = Stage(), Notice()
        self.picker = SourcePicker(preferences)
        self.switches = LookSwitches(
            Look(False, preferences.picture, preferences.evidence, preferences.trails)
        )
        self.keep = KeepButtons(self.stage, self.notice, preferences)
        self.scores, self.known, self.strip = ScoreBars(), KnownActions(), RecentStrip()
        self.teaching = TeachPanel(self._settings, self.notice)
        self._who, self._doing, self.read_out = heading(""), text(style="title"), text(style="muted")
        self._doing.setMinimumWidth(1)
        self._unlock = button("Unlock", lambda: self._lock(0), "quiet")
        self._unlock.hide()
        self.known.show_known(self._spec.actions)
        self.stage.offer(
            button("Play the demo", self.picker.choose_demo, "primary"),
            button("Open a video…", self.picker.choose_file),
        )
        self._toolbar = QWidget()
        full_screen = button("Full screen", self.full_screen_requested.emit, tip="F11. Esc leaves it.")
        self._toolbar.setLayout(row(self.picker, self.switches, STRETCH, self.keep, full_screen))
        now = Card(
            row(self._who, STRETCH, self.read_out), row(self._doing, STRETCH, self._unlock), self.scores
        )
        sidebar = QWidget()
        sidebar.setFixedWidth(SIDEBAR_PX)
        cards = column(now, Card(heading("Try one of these"), self.known), self.teaching)
        cards.setStretch(2, 1)
        cards.addStretch(0)
        sidebar.setLayout(cards)
        main = column(self._toolbar, self.notice, self.stage, Card(self.strip, margin=8))
        self.setLayout(row(main, sidebar, gap=GAP, margin=GAP))

        self.picker.chosen.connect(self.play)
        self.picker.refused.connect(self.notice.warn)
        self.switches.changed.connect(self._apply_look)
        self.stage.clicked.connect(self._lock)
        self.stage.painted.connect(self._on_painted)
        self.teaching.model_changed.connect(self._use_model)

    def _new_session(self) -> LiveSession:
        def offer(view: View) -> None:
            self._newest = view  # A window that falls behind skips to the newest.
            self._viewed.emit()

        slots = (self._on_sight, self._on_status, self._on_model, self._on_error)
        relays = (lambda news, slot=slot: self._heard.emit(slot, news) for slot in slots)
        self._model = self.teaching.model
        return LiveSession(replace(self._settings, model=self._model), Listener(offer, *relays))

    def _deliver(self, slot: Callable[[object], None], news: object) -> None:
        if self.session:
            slot(news)

    def _apply_look(self) -> None:
        look, preferences = self.switches.look, self._preferences
        preferences.picture, preferences.evidence, preferences.trails = (
            look.picture,
            look.evidence,
            look.trails,
        )
        if isinstance(self.source, Camera):
            preferences.mirror = look.mirror
        self.stage.set_look(look)
        if self.session:
            self.session.look = look

    def _lock(self, person: int) -> None:
        if self.session:
            self.session.lock(person if person not in (0, self.sight.locked) else None)

    def _use_model(self, model: Path | None) -> None:
        if self.session and model != self._model:
            self._model = model
            self.session.use_model(model)

    def _show_newest(self) -> None:
        view, stage, lesson = self._newest, self.stage, self.teaching.lesson
        if view is None or view is self.view:
            return
        self.view, figures = view, view.figures
        if lesson:
            figures = [replace(each, highlighted=each.person == lesson.person) for each in figures]
        replayed = self.teaching.replayed()
        stage.look = self.switches.look if replayed is None else replace(self.switches.look, picture=False)
        stage.headline = lesson.headline if lesson else ""
        stage.caption = lesson.caption if lesson else framing_hint(self.sight.hidden, self._spec)
        stage.show_scene(view.frame, figures if replayed is None else replayed)
        self.keep.add_frame()

    def _show_read_outs(self) -> None:
        sight, focus = self.sight, self.sight.focus
        self._who.setText(person_title(focus.person) if focus else "Now")
        if focus:
            count = f" ×{focus.action.repetitions}" if focus.action and focus.action.repetitions else ""
            doing = focus.action.action + count if focus.action else "No action"
        else:
            doing = (
                "No picture" if not self.view else "Nobody in view" if self._device else "Loading the model…"
            )
        self._doing.setText(doing)
        self._unlock.setVisible(sight.locked is not None)
        self.scores.show_scores(sight.scores)
        self.known.show_state(
            frozenset(each.action.action for each in sight.figures if each.action), sight.hidden
        )
        self.read_out.setText(
            " · ".join(filter(None, [*self._meter.read_out(time.perf_counter()), self._device]))
        )
        self.keep.setEnabled(self.view is not None or self.keep.record.isChecked())
        self.strip.update()

    def _on_painted(self) -> None:
        if self.view:
            self._meter.push(self.view, time.perf_counter())

    def _on_sight(self, sight: Sight) -> None:
        self.sight = sight
        self.strip.recent.push(sight)
        self.teaching.watch(sight)

    def _on_status(self, status: Status) -> None:
        self.status = status
        name = self.source.name if self.source else ""
        self.picker.show_name(name)
        self.teaching.set_playing(status.state is State.PLAYING)
        if status.state in (State.RETRYING, State.FAILED):
            self.view = self._newest = None
            self.stage.show_scene(None, [])
        if status.state is not State.PLAYING:
            self.stage.headline = self.stage.caption = ""
            self.stage.update()
        if status.state is State.ENDED:
            self.keep.stop()
        title, detail = {
            State.OPENING: (f"Opening {name}…", ""),
            State.PLAYING: ("", ""),
            State.RETRYING: ("No picture", f"{status.message} Jointwise keeps trying."),
            State.ENDED: (f"{name} has ended", ""),
            State.FAILED: ("No picture", status.message),
        }[status.state]
        self.stage.show_message(title, detail, offers=status.state is not State.OPENING)

    def _on_model(self, classifier: Classifier) -> None:
        self._spec, self._device = classifier.spec, classifier.device.type.upper()
        self.known.show_known(self._spec.actions)

    def _on_error(self, error: Exception) -> None:
        """Choosing a source again starts a new session."""
        self.shutdown()
        self.stage.show_message("Live has stopped", explain(error))
