"""Bringing labels and action names into a folder's store. An import is one edit: all of it, or nothing."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from jointwise.labels.actions import add_actions, checked_name
from jointwise.labels.edits import put_label
from jointwise.labels.label import FOLDER_NAME, Label, State, Video
from jointwise.labels.places import Trail
from jointwise.labels.sheet import MODEL, LabelFileError, Record, Sheet, some_of, tidy_name
from jointwise.labels.store import LabelStore
from jointwise.video.file import VideoFile
from jointwise.workflows.poses import PoseFinder
from jointwise.workflows.settings import Settings

_END_SLACK_S = 0.5
_MAX_LIST_BYTES = 2**20


@dataclass(frozen=True)
class Import:
    """Labels that have been matched to the folder's videos, by id, and are ready to store."""

    labels: dict[int, list[Label]]
    notes: list[str]


class VideoNames:
    """Finds a video by the name that another tool, on another computer, gave it."""

    def __init__(self, videos: list[Video]) -> None:
        self._exact = {video.name: video for video in videos}
        self._by_stem: dict[str, list[Video]] = {}
        for video in videos:
            self._by_stem.setdefault(PurePosixPath(_parts(video.name)[0]).stem, []).append(video)

    def find(self, name: str) -> list[Video]:
        """Those whose paths end most like `name`. More than one means that it is ambiguous."""
        if name in self._exact:
            return [self._exact[name]]
        parts = _parts(name)
        found = [
            v for v in self._by_stem.get(PurePosixPath(parts[0]).stem, []) if _parts(v.name)[0] == parts[0]
        ]
        found = found or self._by_stem.get(parts[0], [])  # A name without its suffix.
        # wave/a.mp4 is not clap/a.mp4: one path has to be the end of the other.
        shared = {v.id: list(zip(parts[1:], _parts(v.name)[1:], strict=False)) for v in found}
        found = [video for video in found if all(ours == theirs for ours, theirs in shared[video.id])]
        most = max((len(shared[video.id]) for video in found), default=0)
        return [video for video in found if len(shared[video.id]) == most]


def _parts(name: str) -> list[str]:
    """From the file's name upward. Label Studio turns spaces into underscores."""
    plain = unicodedata.normalize("NFC", name).casefold().replace(" ", "_")
    return [part for part in reversed(re.split(r"[/\\]", plain)) if part not in (".", "..")] or [""]


def joined(sheets: list[Sheet]) -> Sheet:
    return Sheet(
        [r for sheet in sheets for r in sheet.records], notes=[n for sheet in sheets for n in sheet.notes]
    )


def prepare_import(
    sheet: Sheet,
    folder: Path,
    videos: list[Video],
    settings: Settings,
    current: Video | None = None,
    on_progress: Callable[[float], None] = lambda _: None,
) -> Import:
    """Changes nothing. Labels that name no video are for `current`."""
    groups = {name: records for name, records in sheet.by_video().items() if records}
    names = VideoNames([video for video in videos if video.state != State.MISSING])
    found = {name: names.find(name) if name or not current else [current] for name in groups}
    if unknown := [name or "(no name)" for name, own in found.items() if not own]:
        raise LabelFileError(
            f"Nothing was imported: the folder has no video {some_of(unknown)}. "
            "Add the videos, or correct or remove their rows."
        )
    for name, own in found.items():
        if len(own) > 1:
            options = some_of([video.name for video in own])
            raise LabelFileError(
                f"Nothing was imported: {name} could be {options}. Give its path in the file."
            )
    labels: dict[int, list[Label]] = {}
    with closing(PoseFinder(settings)) as poses:
        for index, (name, records) in enumerate(groups.items()):

            def report(_: object = None, share: float = index / len(groups)) -> None:
                on_progress(share)

            report()
            (video,), trails = found[name], {}
            if timed := [record for record in records if record.end_s is not None]:
                _check_length(video, (video.info or VideoFile(folder / video.name).info).duration_s, timed)
            if any(record.person.isdecimal() for record in records):
                trails = {str(t.person): Trail.of(t) for t in poses.find(folder / video.name, report).tracks}
            labels.setdefault(video.id, []).extend(_label(record, trails) for record in records)
    return Import(labels, sheet.notes)


def _check_length(video: Video, duration_s: float, records: list[Record]) -> None:
    last = max(records, key=lambda record: record.end_s or 0)
    if (last.end_s or 0) > duration_s + _END_SLACK_S:
        raise LabelFileError(
            f'Nothing was imported: "{last.action}" ends at {last.end_s:g} s, but {video.name} is '
            f"{duration_s:.1f} s long. Check that the times are seconds, and the frame rate if one was given."
        )


def _label(record: Record, trails: dict[str, Trail]) -> Label:
    place = trails[record.person].place(record.start_s, record.end_s) if record.person in trails else None
    subject, source = "" if place else record.person, record.source or "import"
    return Label(
        checked_name(record.action), record.start_s, record.end_s, place, source, record.confidence, subject
    )


def _in_one_spelling(labels: dict[int, list[Label]], actions: list[str]) -> dict[int, list[Label]]:
    """`Wave` joins the folder's `wave`, or else the first spelling in the file."""
    spellings = {action.casefold(): action for action in actions}

    def respelt(label: Label) -> Label:
        spelling = spellings.setdefault(label.action.casefold(), label.action)
        return label if label.action in actions else replace(label, action=spelling)

    return {video: [*map(respelt, own)] for video, own in labels.items()}


def store_import(store: LabelStore, prepared: Import, description: str) -> list[str]:
    """What a model made becomes suggestions. What the store has already is not added twice."""
    counts = {"labels": 0, "imported_suggestions": 0, "known": 0}
    lengths_s = {video.id: video.info.duration_s for video in store.videos() if video.info}
    with store.edit(description) as edit:
        arriving = _in_one_spelling(prepared.labels, list(store.action_keys()))
        for video, labels in arriving.items():
            clip = edit.clip(video)
            imported = edit.database.run("SELECT 1 FROM imported_suggestions WHERE video = ?", [video])

            def key(label: Label, video: int = video) -> tuple[object, ...]:
                end_s = lengths_s.get(video, -1) if label.end_s is None else label.end_s
                return label.action, round(label.start_s, 3), round(end_s, 3)

            stored: dict[tuple[object, ...], list[Label]] = {}
            for table, own in (
                ("labels", clip.labels),
                ("imported_suggestions", clip.proposed if imported else []),
            ):
                for label in own:
                    stored.setdefault((table, *key(label)), []).append(label)
            for label in labels:
                table = "imported_suggestions" if label.source == MODEL else "labels"
                if any(clip.same_subject(label, twin) for twin in stored.get((table, *key(label)), [])):
                    counts["known"] += 1
                    continue
                counts[table] += 1
                edit.add(video, label, table)
        own_labels = (label for labels in arriving.values() for label in labels if label.source != MODEL)
        add_actions(edit, dict.fromkeys(label.action for label in own_labels))
    summary = f"Imported labels: {counts['labels']}."
    summary += f" Suggestions: {counts['imported_suggestions']}." if counts["imported_suggestions"] else ""
    summary += f" Already here: {counts['known']}." if counts["known"] else ""
    return [summary, *prepared.notes]


def read_action_list(path: Path) -> list[str]:
    """One name a line."""
    if path.stat().st_size > _MAX_LIST_BYTES:
        raise LabelFileError(
            f"{path} is too large for a list of actions; the limit is 1 MiB. Check the path."
        )
    try:
        return [name for name in map(tidy_name, path.read_text("utf-8-sig").splitlines()) if name]
    except UnicodeDecodeError as error:
        raise LabelFileError(
            f"{path} is not UTF-8 text. Save it as UTF-8, with one action a line."
        ) from error


def folder_action(video: Video) -> str:
    """The name of the video's top folder, or "" for one that is in none."""
    top, below, _ = video.name.partition("/")
    return tidy_name(unquote(top)) if below else ""


def label_from_folder_names(store: LabelStore, videos: list[Video]) -> int:
    """Only videos that have no label. Returns how many there were."""
    with store.edit("label from folder names") as edit:
        bare = [
            v for v in videos if folder_action(v) and v.state != State.MISSING and not edit.clip(v.id).labels
        ]
        for video in bare:
            put_label(edit, video.id, Label(folder_action(video), source=FOLDER_NAME))
    return len(bare)
