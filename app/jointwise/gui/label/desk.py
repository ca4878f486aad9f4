"""One open folder: its list, the clip or the grid, its actions, and the keys that they share."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtWidgets import QCheckBox, QComboBox, QSizePolicy, QStackedWidget, QWidget

from jointwise.gui.label.action_panel import NOTHING_KEY, ActionPanel
from jointwise.gui.label.assistant import Assistant
from jointwise.gui.label.clip_page import ClipPage
from jointwise.gui.label.folder_commands import FolderCommands
from jointwise.gui.label.grid_page import GridPage
from jointwise.gui.label.keys import show_keys
from jointwise.gui.label.tasks import Tasks
from jointwise.gui.label.video_list import VideoList
from jointwise.gui.parts import (
    GAP,
    STRETCH,
    Notice,
    button,
    column,
    menu_button,
    menu_item,
    row,
    shortcut,
    text,
)
from jointwise.labels.actions import ACTION_KEYS
from jointwise.labels.label import Video
from jointwise.labels.store import LabelStore
from jointwise.labels.store.journal import Edit
from jointwise.workflows.labelling.editor import Outcome
from jointwise.workflows.labelling.grid import Grid
from jointwise.workflows.labelling.grouping import pages_by_label, pages_by_likeness, pages_by_suggestion
from jointwise.workflows.labelling.listing import Listing
from jointwise.workflows.labelling.similar import Search
from jointwise.workflows.settings import Settings

_POLL_MS = 400
_FIRST_STEP = "Press / and type an action's name, or H to label alike clips together."


class View(StrEnum):
    CLIP = "One clip"
    SUGGESTION = "Grid by suggestion"
    LIKENESS = "Grid by likeness"
    LABEL = "Grid by label"
    SIMILAR = "Find similar"


class Desk(QWidget):
    def __init__(self, store: LabelStore, settings: Settings, known_actions: list[str]) -> None:
        super().__init__()
        self.store, self.listing, self.notice = store, Listing(store), Notice()
        self.tasks = Tasks(self.notice)
        self.view = View.CLIP
        self._grid_is_outdated = False
        self._grouped_from: dict[int, tuple[str, str]] = {}
        self.videos = VideoList(self.listing, store.folder.absolute().name)
        self.panel, self.assistant = ActionPanel(known_actions), Assistant(store, settings, self.tasks)
        self.clip, self.grid = ClipPage(store, settings, self.tasks), GridPage(store.folder, self.tasks)
        self.commands = FolderCommands(self, store, self.listing, settings, self.tasks)
        self.status = text("" if store.action_keys() else _FIRST_STEP)
        self._lay_out()
        self._connect()
        self._bind_keys()
        self._poll = QTimer(self)
        self._poll.timeout.connect(lambda: self.tasks.attempt(self.refresh))
        self._poll.start(_POLL_MS)
        self.refresh()
        self.next()
        if not self.clip.editor:
            self._show_video(self.listing.beside(None, 1))
        self.assistant.suggest()

    @property
    def page(self) -> ClipPage | GridPage:
        return self.clip if self.view == View.CLIP else self.grid

    @property
    def current(self) -> Video | None:
        return self.clip.editor.video if self.clip.editor else None

    def shutdown(self) -> None:
        self._poll.stop()
        self.tasks.shutdown()
        self.clip.shutdown()
        self.store.close()

    def refresh(self) -> None:
        """Show what has changed, whether here, in another window or by the model."""
        if changed := self.listing.refresh():
            self.videos.refresh()
            if self.current and self.current.id in changed:
                self.clip.reload(self.listing.videos.get(self.current.id, self.current))
            if self.grid.grid and any(cell.video.id in changed for cell in self.grid.grid.page.cells):
                self.grid.reload()
        self.panel.set_actions(self.store.action_keys(), self.store.label_counts())

    def next(self) -> None:
        if self._grid_is_outdated:
            self._regroup()
        elif self.view != View.CLIP:
            self.grid.turn(1)
        elif video := self.listing.next(self.current):
            self._show_video(video)
        else:
            self.status.setText("No other video in this list is waiting.")

    def back(self) -> None:
        if self.view == View.CLIP:
            self._show_video(self.listing.back())
        else:
            self.grid.turn(-1)

    def switch(self, view: View) -> None:
        try:
            if view == View.SUGGESTION:
                self.grid.show_grid(Grid(self.store, pages_by_suggestion(self.store, self.listing.shown)))
            elif view == View.LIKENESS:
                self.grid.show_grid(
                    Grid(self.store, pages_by_likeness(self.store, self.listing.shown, self.listing.videos))
                )
            elif view == View.LABEL:
                self.grid.show_grid(Grid(self.store, pages_by_label(self.store, self.listing.shown)))
            elif view == View.SIMILAR and (example := self.page.example()):
                self.grid.show_grid(Grid(self.store, [], Search(self.store, self.listing.videos, example)))
            elif view == View.SIMILAR:
                return
            self.view, self._grid_is_outdated, self._grouped_from = view, False, self._guesses()
        finally:
            self._show_view()

    def _show_view(self) -> None:
        self._views.setCurrentText(self.view)
        self._pages.setCurrentWidget(self.page)
        self.page.setFocus()

    def _show_video(self, video: Video | None, start_s: float = 0.0) -> None:
        if video:
            self.switch(View.CLIP)
            self.listing.visit(video)
            self.assistant.prefer(video)
            self.videos.set_current(video)
            self.commands.current = video
            self.clip.show_video(video, start_s)

    def _step(self, step: int) -> None:
        if self.view == View.CLIP:
            self._show_video(self.listing.beside(self.current, step))
        else:
            self.grid.turn(step)

    def _toggle(self, view: View) -> None:
        self.switch(View.CLIP if self.view == view else view)

    def _say(self, message: str) -> None:
        self.status.setText(message)
        self.refresh()

    def _on_edited(self, outcome: Outcome) -> None:
        self.notice.clear()
        self._say(outcome.message)
        if outcome.finished and self.advance.isChecked():
            self.next()

    def _on_key(self, key: str) -> None:
        if action := self.panel.action_of(key):
            self.page.apply(action)
        else:
            self.status.setText(f"No action has the key {key} yet. Press / and type a name to add one.")

    def _type_ahead(self) -> None:
        self.clip.hold_span()
        self.panel.field.setFocus()

    def _history(self, step: Callable[[], Edit | None], done: str, verb: str) -> None:
        edit = step()
        self._say(f"{done}: {edit.description}." if edit else f"There is nothing to {verb}.")
        if not edit or not edit.videos:
            return
        # Go to what changed, since the edit may have moved on from it.
        if self.view != View.CLIP:
            self.grid.show_videos(edit.videos)
        elif len(edit.videos) == 1 and not (self.current and self.current.id in edit.videos):
            self._show_video(self.listing.videos.get(edit.videos[0]))

    def _regroup(self) -> None:
        if self.view in (View.SUGGESTION, View.LIKENESS, View.LABEL):
            self.switch(self.view)

    def _guesses(self) -> dict[int, tuple[str, str]]:
        return {video.id: (video.model, video.guess) for video in self.listing.videos.values()}

    def _on_refreshed(self) -> None:
        self.refresh()
        if self.view != View.CLIP and not self.grid.view.tiles:
            self._regroup()
        elif self.view == View.SUGGESTION and self._guesses() != self._grouped_from:
            # Not at once, since a key that is meant for this page would land on another.
            self._grid_is_outdated = True
            self.status.setText("The next page has the new suggestions.")

    def _rescan(self) -> None:
        self.store.scan()
        self._say("The list is up to date.")
        self.assistant.suggest()

    def _guarded(self, act: Callable[..., object], *arguments: object) -> Callable[..., object]:
        return lambda *more: self.tasks.attempt(lambda: act(*arguments, *more))

    def _lay_out(self) -> None:
        self._views, self._order, self._pages = QComboBox(), QComboBox(), QStackedWidget()
        self._views.addItems(View)
        self._order.addItems(["Least sure first", "In list order"])
        self.advance = QCheckBox("Go on when done")
        self.advance.setChecked(True)
        for control in (self._views, self._order, self.advance):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        more, self.menu = menu_button("Folder")
        self.commands.fill(self.menu)
        menu_item(self.menu, "Look for new videos", self._guarded(self._rescan))
        self._pages.addWidget(self.clip)
        self._pages.addWidget(self.grid)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._undo = self._guarded(self._history, self.store.undo, "Undone", "undo")
        steps = (
            button("Back", self._guarded(self.back), tip="B"),
            button("Next", self._guarded(self.next), tip="N"),
        )
        top = row(self._views, more, button("Undo", self._undo, tip="Ctrl+Z"), STRETCH, self._order, *steps)
        bottom = row(self.status, self.advance)
        bottom.setStretch(0, 1)
        middle = column(top, self.notice, self._pages, bottom, gap=8)
        side = column(self.panel, self.assistant)
        side.setStretch(0, 1)
        layout = row(self.videos, middle, side, gap=GAP)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _connect(self) -> None:
        self._views.textActivated.connect(lambda name: self._guarded(self.switch)(View(name)))
        self._order.activated.connect(lambda index: setattr(self.listing, "least_sure_first", not index))
        self.videos.chosen.connect(self._guarded(self._show_video))
        self.videos.left.connect(self._guarded(self._regroup))
        self.videos.left.connect(self._show_view)
        self.videos.filter.activated.connect(lambda: self.videos.left.emit())
        self.panel.left.connect(self._show_view)
        self.panel.chosen.connect(lambda action: self.page.apply(action))
        self.panel.menu_wanted.connect(self.commands.action_menu)
        self.commands.said.connect(self._guarded(self._say))
        self.assistant.refreshed.connect(self._guarded(self._on_refreshed))
        self.clip.edited.connect(self._guarded(self._on_edited))
        self.grid.edited.connect(self._guarded(self._on_edited))
        self.grid.exhausted.connect(self._guarded(self._regroup))
        self.grid.opened.connect(
            self._guarded(
                lambda cell: self._show_video(self.listing.videos.get(cell.video.id), cell.span.start_s)
            )
        )

    def _bind_keys(self) -> None:
        keys: dict[str, Callable[[], object]] = {
            key: partial(self._on_key, key) for key in ACTION_KEYS + NOTHING_KEY
        }
        keys |= {
            "N": self.next,
            "B": self.back,
            "/": self._type_ahead,
            "F": partial(self.switch, View.SIMILAR),
        }
        keys |= {"PgDown": partial(self._step, 1), "PgUp": partial(self._step, -1), "Ctrl+Z": self._undo}
        keys |= {"G": partial(self._toggle, View.SUGGESTION), "H": partial(self._toggle, View.LIKENESS)}
        keys |= dict.fromkeys(
            ("Ctrl+Shift+Z", "Ctrl+Y"), partial(self._history, self.store.redo, "Redone", "redo")
        )
        keys |= {"Ctrl+T": self.assistant.toggle_training, "Ctrl+F": self.videos.search.setFocus}
        keys |= {"V": partial(self._toggle, View.LABEL), "F1": partial(show_keys, self)}
        for key, act in keys.items():
            shortcut(self, key, self._guarded(act))
