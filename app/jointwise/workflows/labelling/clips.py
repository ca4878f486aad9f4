"""Cutting a labelled folder into a folder an action."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from jointwise.labels.file_names import distinct, file_name
from jointwise.labels.label import Label
from jointwise.labels.sheet import LabelFileError, some_of
from jointwise.labels.store import read_labelled_folder
from jointwise.video.container import VideoError
from jointwise.video.file import VideoFile
from jointwise.video.writer import writing_video

_QUALITY = 18


def cut_clips(folder: Path, out: Path, on_progress: Callable[[float], None]) -> list[str]:
    """One silent clip of the whole picture for each labelled span. Returns notes for the user."""
    if out.resolve().is_relative_to(folder.resolve()):
        raise LabelFileError(
            f"Clips in {out} would join the videos being labelled. Choose a folder outside {folder}."
        )
    # Two people who do the same at the same time give one clip.
    jobs = {
        (video.path, label.action, label.start_s, label.end_s): (video, label)
        for video in read_labelled_folder(folder)
        for label in video.labels
    }.values()
    actions = sorted({label.action for _, label in jobs})
    folders = dict(zip(actions, distinct(out / file_name(action) for action in actions), strict=True))
    stems = (folders[label.action] / _clip_name(video.name, label) for video, label in jobs)
    paths = [Path(f"{stem}.mp4") for stem in distinct(stems)]
    if taken := [str(path) for path in paths if path.exists()]:
        raise LabelFileError(
            f"A video is never overwritten, and {some_of(taken, 1)} exists. Choose a new folder."
        )
    notes, instants = [], []
    for index, ((video, label), path) in enumerate(zip(jobs, paths, strict=True)):
        if label.end_s == label.start_s:
            instants.append(f"{label.action} in {video.name}")
            continue
        try:
            _cut(VideoFile(video.path), label, path, lambda index=index: on_progress(index / len(paths)))  # type: ignore[misc]
        except VideoError as error:
            notes.append(f"Passed over: {error}")
    return notes + ([f"Passed over labels of an instant: {some_of(instants)}."] if instants else [])


def _clip_name(video: str, label: Label) -> str:
    stem = file_name(video.rpartition(".")[0].replace("/", "_"))
    return stem if label.end_s is None else f"{stem}_{label.start_s:.2f}-{label.end_s:.2f}"


def _cut(video: VideoFile, label: Label, out: Path, on_frame: Callable[[], None]) -> None:
    size, first_s = (video.info.width, video.info.height), None
    with (
        writing_video(out, size, quality=_QUALITY) as writer,
        closing(video.frames(start_s=label.start_s, side_px=None)) as frames,
    ):
        for frame in frames:
            if first_s is None:
                first_s = frame.time_s
            elif frame.time_s >= label.until_s - 1e-3:
                break
            on_frame()
            writer.write(replace(frame, time_s=frame.time_s - first_s))
