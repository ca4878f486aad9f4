"""The Review workspace: a player, with a timeline that fills in as the video is analysed."""

from collections import defaultdict
from functools import partial
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QProgressBar, QSplitter, QWidget

from jointwise.gui import dialogs
from jointwise.gui.jobs import EXPECTED_ERRORS, Job, explain
from jointwise.gui.parts import (
    GAP,
    SIDEBAR_PX,
    STRETCH,
    Card,
    Notice,
    button,
    column,
    menu_button,
    menu_item,
    row,
    shortcut,
    text,
)
from jointwise.gui.player import Player
from jointwise.gui.review.choices import ChoicesPanel
from jointwise.gui.review.people import PeoplePanel
from jointwise.gui.switches import LookSwitches
from jointwise.gui.timeline import Bar, Lane, Timeline
from jointwise.render.figures import Look
from jointwise.render.palette import person_colour
from jointwise.workflows.demo import DEMO_CLIP
from jointwise.workflows.export import render_figures
from jointwise.workflows.preferences import Preferences
from jointwise.workflows.review import Findings, Review, seen_spans
from jointwise.workflows.settings import Settings
from jointwise.workflows.taught import TaughtActions
from jtgraphformer.spec import BUILT_IN_MODEL, ModelSpec

_EXPORTS = {
    "JSON…": ".json",
    "CSV…": ".csv",
    "WebVTT subtitles…": ".vtt",
    "Annotated video…": ".annotated.mp4",
}


class ReviewWorkspace(QWidget):
    """One job runs at a time: the analysis, or the writing of a video."""

    def __init__(self, settings: Settings, preferences: Preferences) -> None:
        super().__init__()
        self._settings, self._preferences = settings, preferences
        self.review: Review | None = None
        self.job: Job | None = None
        self._cancelled: list[Job] = []
        self._build()
        self._connect()
        self.choices.show_actions(ModelSpec.read(settings.model or BUILT_IN_MODEL).class_names[1:])
        self.player.stage.show_message(
            "Review a video", "Drop one here. It plays while its actions are found."
        )
        self._show_job("")

    def open(self, path: Path) -> None:
        self.cancel()
        self.notice.clear()
        self.review = Review(path)
        self.review.select(self.choices.selection)
        self._file.setText(path.name)
        self.timeline.set_duration(0)
        self.player.open(path)
        self.player.play()
        self.player.stage.setFocus()
        self._show_findings()
        self.analyse()

    def analyse(self) -> None:
        if review := self.review:
            job = Job(lambda report: review.analyse(TaughtActions().applied_to(self._settings), report))
            job.succeeded.connect(partial(self._accept, complete=True))
            self._start(job, "Analysing")

    def cancel(self) -> None:
        job, self.job = self.job, None
        if job:
            job.cancel()
            self._cancelled = [*(each for each in self._cancelled if each.running), job]
        self._show_job("")

    def export(self, out: Path) -> None:
        if (review := self.review) is None:
            return
        if out.suffix.lower() == ".mp4":
            look = self.switches.look
            job = Job(
                partial(render_figures, review.path, review.scenes(look.evidence).figures_at, look, out)
            )
            job.succeeded.connect(lambda: self.notice.tell(f"Saved {out}"))
            self._start(job, "Writing the video")
            return
        try:
            review.export(out)
        except EXPECTED_ERRORS as error:
            self.notice.warn(explain(error))
        else:
            self.notice.tell(f"Saved {out}")

    def choose_video(self) -> None:
        if path := dialogs.choose_video(self, self._preferences):
            self.open(path)

    def shutdown(self) -> None:
        self.cancel()
        self.player.shutdown()
        for job in self._cancelled:
            job.wait()

    def _build(self) -> None:
        self.player, self.timeline, self.notice = Player(), Timeline(), Notice()
        self.people, self.choices = PeoplePanel(self.notice), ChoicesPanel()
        self.switches = LookSwitches(Look())
        self.switches.mirror.hide()
        self._file, self._doing, self.progress = text(), text(style="muted"), QProgressBar()
        self._file.setMinimumWidth(1)
        self.progress.setFixedWidth(130)
        self.cancel_button = button("Cancel", self.cancel, "quiet")
        self.resume_button = button("Analyse the whole video", self.analyse, "quiet")
        self.export_button, menu = menu_button("Export")
        for title, ending in _EXPORTS.items():
            menu_item(menu, title, partial(self._choose_export, ending))
        for each in (self._doing, self.progress, self.cancel_button, self.resume_button):
            self.player.bar.addWidget(each)
        for title, factor, tip in (("−", 0.5, "Zoom out (-)"), ("+", 2.0, "Zoom in (+, or the wheel)")):
            self.player.bar.addWidget(button(title, partial(self.timeline.zoom, factor), tip=tip))
        self.player.stage.offer(
            button("Open a video…", self.choose_video, "primary"),
            button("Use the demo clip", lambda: self.open(DEMO_CLIP)),
        )
        toolbar = row(
            button("Open…", self.choose_video), self._file, STRETCH, self.switches, self.export_button
        )
        split = QSplitter(Qt.Orientation.Vertical)
        split.setHandleWidth(GAP)
        split.setChildrenCollapsible(False)
        split.addWidget(self.player)
        split.addWidget(Card(self.timeline, margin=8))
        split.setStretchFactor(0, 1)
        sidebar = QWidget()
        sidebar.setFixedWidth(SIDEBAR_PX)
        cards = column(self.people, self.choices)
        cards.setStretch(0, 1)
        sidebar.setLayout(cards)
        main = column(toolbar, self.notice, split)
        main.setStretch(2, 1)
        self.setLayout(row(main, sidebar, gap=GAP, margin=GAP))

    def _connect(self) -> None:
        self.player.bind_keys(self)
        for keys, factor in (("+", 2.0), ("=", 2.0), ("-", 0.5)):
            shortcut(self, keys, partial(self.timeline.zoom, factor))
        self.timeline.follow(self.player)
        self.timeline.bar_clicked.connect(lambda bar: self.player.seek(bar.start_s))
        self.timeline.lane_clicked.connect(self.people.select)
        self.player.person_clicked.connect(self.people.select)
        self.player.failed.connect(self._on_unplayable)
        self.people.changed.connect(self._show_findings)
        self.choices.changed.connect(self._on_choice)
        self.switches.changed.connect(self._show_scene)

    def _start(self, job: Job, doing: str) -> None:
        self.cancel()
        self.job = job
        job.progressed.connect(self._on_progress)
        job.failed.connect(self.notice.warn)
        job.finished.connect(lambda: self.cancel() if job is self.job else None)
        self.progress.setValue(0)
        self._show_job(doing)
        job.start()

    def _show_job(self, doing: str) -> None:
        complete = self.review is not None and self.review.complete
        self._doing.setText(doing)
        for each in (self._doing, self.progress, self.cancel_button):
            each.setVisible(bool(doing))
        self.resume_button.setVisible(self.review is not None and not complete and not doing)
        self.export_button.setEnabled(
            self.review is not None and self.review.findings is not None and not doing
        )

    def _on_progress(self, news: Findings | float) -> None:
        if isinstance(news, Findings):
            self._accept(news)
        else:
            self.progress.setValue(round(100 * news))

    def _accept(self, findings: Findings, complete: bool = False) -> None:
        if self.review is None:
            return
        try:
            self.review.accept(findings, complete)
        except EXPECTED_ERRORS as error:
            self.notice.warn(explain(error))
        self.choices.show_actions(findings.analysis.spec.class_names[1:])
        self._show_findings()
        if complete and findings.analysis.video.partial:
            self.notice.warn("This video is cut off. What could be read is shown.")
        elif complete and not findings.analysis.tracks:
            self.notice.warn("Nobody was found in this video.")

    def _on_unplayable(self) -> None:
        self.review = None
        self.cancel()
        self.notice.clear()

    def _on_choice(self) -> None:
        if self.review:
            self.review.select(self.choices.selection)
            self._show_findings()

    def _show_findings(self) -> None:
        if (review := self.review) is None:
            return
        bars = defaultdict(list)
        for segment in review.result().segments if review.findings else ():
            bars[segment.person].append(Bar.of_segment(segment))
        self.timeline.set_lanes(
            [
                Lane(person, review.title(person), person_colour(person), bars[person], seen_spans(tracks))
                for person, tracks in review.people().items()
                if person not in review.roster.ignored
            ]
        )
        self.people.show_review(review)
        self._show_scene()

    def _show_scene(self) -> None:
        look = self.switches.look
        self.player.stage.set_look(look)
        if self.review:
            self.player.figures = self.review.scenes(look.evidence).figures_at
            self.player.refresh()

    def _choose_export(self, ending: str) -> None:
        if self.review is None:
            return
        video = self.review.path
        folder = Path.home() if video == DEMO_CLIP else video.parent
        if out := dialogs.choose_target(self, "Export", folder / (video.stem + ending)):
            self.export(out)
