"""Writing a labelled folder's labels, skeletons or clips."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from jointwise.labels.files import format_of, write_labels
from jointwise.labels.formats.names import Format
from jointwise.labels.label import Clip, Label, State
from jointwise.labels.sheet import LabelFileError, Record, Sheet, some_of
from jointwise.labels.store import STORE_NAME
from jointwise.labels.store.labelled import snapshot
from jointwise.video.container import VideoError
from jointwise.video.discovery import VIDEO_SUFFIXES
from jointwise.video.file import VideoFile
from jointwise.workflows.settings import Settings
lazy from jointwise.workflows.labelling.clips import cut_clips
lazy from jointwise.workflows.labelling.skeletons import export_skeletons


def export_folder(
    folder: Path,
    out: Path,
    form: Format | None = None,
    rate_hz: float | None = None,
    settings: Settings | None = None,
    on_progress: Callable[[float], None] = lambda _: None,
) -> list[str]:
    """A person's labels, and never the suggestions. Returns notes for the user."""
    check_destination(out)
    form = form or format_of(out)
    if form == Format.PYSKL:
        return export_skeletons(folder, out, settings or Settings(), on_progress)
    if form == Format.CLIPS:
        return cut_clips(folder, out, on_progress)
    sheet = folder_sheet(folder)
    return sheet.notes + write_labels(sheet, out, form, rate_hz)


def check_destination(out: Path) -> None:
    if out.name == STORE_NAME or (out.is_file() and out.suffix.lower() in VIDEO_SUFFIXES):
        raise LabelFileError(
            f"{out} is a video or a label store, and is never overwritten. Choose another name."
        )


def folder_sheet(folder: Path) -> Sheet:
    sheet, missing = Sheet(), []
    with snapshot(folder) as store:
        for video in (video for video in store.videos() if video.actions):
            name, info = video.name, video.info
            if video.state == State.MISSING:
                missing.append(name)
                if (folder / name).exists():  # Another video has its name now.
                    name += " (missing)"
            elif info is None:
                with suppress(VideoError):
                    info = VideoFile(folder / name).info
            clip = store.clip(video.id)
            records = [_record(name, label, clip) for label in clip.labels]
            sheet.videos[records[0].video] = info
            sheet.records += records
    if missing:
        sheet.notes.append(
            f"These videos are no longer there, but their labels are included: {some_of(missing)}."
        )
    return sheet


def _record(video: str, label: Label, clip: Clip) -> Record:
    person = label.subject
    if label.place:
        # Somebody whom the latest analysis did not find must not turn into "everybody".
        person = str(clip.person_of(label) or f"at {label.place.x:.2f} {label.place.y:.2f}")
    try:
        return Record(video, label.action, label.start_s, label.end_s, person, label.confidence, label.source)
    except ValueError as error:
        raise LabelFileError(f"A label of {video} is damaged: {error}. Delete it in the window.") from error
