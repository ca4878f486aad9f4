"""What the menus do to the whole folder: import, export, and the list of actions."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QObject, QPoint, pyqtSignal
from PyQt6.QtWidgets import QFileDialog, QInputDialog, QMenu, QWidget

from jointwise.gui import dialogs
from jointwise.gui.label.tasks import Tasks
from jointwise.gui.parts import menu_item
from jointwise.labels import actions, edits
from jointwise.labels.files import RateNeededError, read_labels
from jointwise.labels.formats.names import ONE_VIDEO_A_FILE, SUFFIXES, Format
from jointwise.labels.label import Video
from jointwise.labels.store import LabelStore
from jointwise.workflows.labelling import importing
from jointwise.workflows.labelling.exporting import export_folder
from jointwise.workflows.labelling.listing import Listing
from jointwise.workflows.settings import Settings

_EXPORTS = {
    Format.CSV: "CSV…",
    Format.JSON: "Jointwise JSON, a file a video…",
    Format.ELAN: "ELAN, a file a video…",
    Format.BORIS: "BORIS aggregated events…",
    Format.LABEL_STUDIO: "Label Studio…",
    Format.ACTIVITYNET: "ActivityNet…",
    Format.WEBVTT: "WebVTT subtitles, a file a video…",
    Format.PYSKL: "PYSKL skeletons…",
    Format.CLIPS: "Clips, a folder an action…",
}
_RATE_QUESTION = (
    "Label Studio counts frames at its project's frame rate, which is 24 unless it was set\n"
    "and need not be the video's. What is that rate?"
)


class FolderCommands(QObject):
    """`said` carries a line for the status bar, after which the store may have changed."""

    said = pyqtSignal(str)

    def __init__(
        self, owner: QWidget, store: LabelStore, listing: Listing, settings: Settings, tasks: Tasks
    ) -> None:
        super().__init__(owner)
        self._owner, self._store, self._listing = owner, store, listing
        self._settings, self._tasks = settings, tasks
        self.current: Video | None = None

    def fill(self, menu: QMenu) -> None:
        def add(menu: QMenu | None, title: str, act: Callable[[], object]) -> None:
            assert menu
            menu_item(menu, title, partial(self._tasks.attempt, act))

        add(menu, "Import labels…", self._choose_import)
        exports = menu.addMenu("Export labels")
        for form, title in _EXPORTS.items():
            add(exports, title, partial(self._choose_export, form))
        menu.addSeparator()
        add(menu, "Add actions…", self._ask_for_actions)
        add(menu, "Add actions from a list…", self._choose_action_list)
        add(menu, "Add actions from folder names", self.add_folder_names)
        menu.addSeparator()
        add(menu, "Label the listed videos by folder name", self.label_by_folder_name)
        add(menu, "Accept all suggestions in the listed videos", self.accept_all)
        menu.addSeparator()

    def action_menu(self, name: str, point: QPoint) -> None:
        menu = QMenu(self._owner)
        menu_item(menu, "Rename or merge…", partial(self._tasks.attempt, partial(self._ask_for_name, name)))
        if keys := menu.addMenu("Key"):
            for key in actions.ACTION_KEYS:
                menu_item(
                    keys, key, partial(self._edit, f"give {name} key {key}", actions.give_key, name, key)
                )
        remove = partial(self._edit, f"remove {name} and its labels", actions.remove_action, name)
        menu_item(menu, "Remove, with its labels", remove)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(point)

    def add_folder_names(self) -> None:
        names = sorted({importing.folder_action(video) for video in self._listing.videos.values()} - {""})
        self._edit(f"add {len(names)} actions", actions.add_actions, names)

    def label_by_folder_name(self) -> None:
        count = importing.label_from_folder_names(self._store, self._listing.shown)
        self.said.emit(f"Videos labelled by folder name: {count:,}. Ctrl+Z takes it back.")

    def accept_all(self) -> None:
        with self._store.edit("accept all suggestions") as edit:
            count = sum(edits.accept_all(edit, video.id) for video in self._listing.shown if video.suggested)
        self.said.emit(f"Suggestions accepted: {count:,}. Ctrl+Z takes it back.")

    def import_files(self, paths: list[Path], rate_hz: float | None = None) -> None:
        videos, current, folder = list(self._listing.videos.values()), self.current, self._store.folder

        def read(report: Callable[[float], None]) -> importing.Import | None:
            try:
                sheet = importing.joined([read_labels(path, rate_hz=rate_hz) for path in paths])
            except RateNeededError:
                return None
            return importing.prepare_import(sheet, folder, videos, self._settings, current, report)

        def store(prepared: importing.Import | None) -> None:
            if prepared:
                self._report(importing.store_import(self._store, prepared, f"import {paths[0].name}"))
            elif told_hz := self._ask_for_rate():
                self.import_files(paths, told_hz)

        self._tasks.start("import", read, store, lambda share: self.said.emit(f"Importing: {share:.0%}"))

    def export_to(self, out: Path, form: Format) -> None:
        rate_hz = None
        if form == Format.LABEL_STUDIO and not (rate_hz := self._ask_for_rate()):
            return
        self._tasks.start(
            f"export {out}",
            partial(export_folder, self._store.folder, out, form, rate_hz, self._settings),
            lambda notes: self._report([f"Exported to {out}.", *notes]),
            lambda share: self.said.emit(f"Exporting: {share:.0%}"),
        )

    def _report(self, lines: list[str]) -> None:
        """Notes stay until they are dismissed."""
        self.said.emit(lines[0])
        if lines[1:]:
            self._tasks.notice.warn("\n".join(lines))

    def _edit(self, description: str, change: Callable[..., None], *arguments: object) -> None:
        def run() -> None:
            with self._store.edit(description) as edit:
                change(edit, *arguments)
            self.said.emit(f"Done: {description}.")

        self._tasks.attempt(run)

    def _ask_for_rate(self) -> float | None:
        while (typed := dialogs.ask_text(self._owner, "Frame rate", _RATE_QUESTION)) is not None:
            if (plain := typed.strip().replace(",", ".")).replace(".", "", 1).isdecimal() and float(plain):
                return float(plain)
        return None

    def _ask_for_name(self, name: str) -> None:
        others = [name, *(other for other in self._store.action_keys() if other != name)]
        question = "Type a new name, or choose another action to merge it into."
        new, given = QInputDialog.getItem(self._owner, "Rename or merge", question, others)
        if given:
            self._edit(f"rename {name} to {new}", actions.rename_action, name, new)

    def _ask_for_actions(self) -> None:
        typed, given = QInputDialog.getMultiLineText(self._owner, "Add actions", "One action a line:")
        if given:
            self._edit("add actions", actions.add_actions, filter(str.strip, typed.splitlines()))

    def _choose_action_list(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self._owner, "A text file with one action a line")
        if path:
            self._edit("add actions", actions.add_actions, importing.read_action_list(Path(path)))

    def _choose_import(self) -> None:
        kinds = "Label files (*.csv *.tsv *.json *.eaf *.txt);;All files (*)"
        paths, _ = QFileDialog.getOpenFileNames(self._owner, "Import labels", str(self._store.folder), kinds)
        if paths:
            self.import_files([Path(path) for path in paths])

    def _choose_export(self, form: Format) -> None:
        folder = self._store.folder.absolute()
        if form in (*ONE_VIDEO_A_FILE, Format.CLIPS):
            path = QFileDialog.getExistingDirectory(self._owner, "Export into a folder", str(folder.parent))
        else:
            offered = folder.with_name(f"{folder.name}-{form}{SUFFIXES[form]}")
            path, _ = QFileDialog.getSaveFileName(self._owner, "Export labels", str(offered))
        if path:
            self.export_to(Path(path), form)
