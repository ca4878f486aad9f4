"""A labelled folder as a PYSKL skeleton pickle."""

from pathlib import Path

import numpy as np

from jointwise.labels.formats import pyskl
from jointwise.labels.places import Trail
from jointwise.labels.sheet import LabelFileError, some_of
from jointwise.video.file import VideoFile
from jointwise.workflows.labelling.examples import OnProgress, labelled_poses, tracks_meant
from jointwise.workflows.settings import Settings
from jtgraphformer.files import replacing


def export_skeletons(folder: Path, out: Path, settings: Settings, on_progress: OnProgress) -> list[str]:
    """One sample a label, with a pose for each of the video's own frames."""
    samples, empty = [], []
    notes: list[str] = []
    for video, found in labelled_poses(folder, settings, on_progress, notes):
        trails, frame_times_s = (
            [Trail.of(track) for track in found.tracks],
            VideoFile(video.path).frame_times_s,
        )
        for number, label in enumerate(video.labels, 1):
            times_s = frame_times_s[(frame_times_s >= label.start_s) & (frame_times_s < label.until_s)]
            if not len(times_s) or not (tracks := tracks_meant(label, found.tracks, trails)):
                empty.append(f"{label.action} in {video.name}")
                continue
            landmarks = np.stack([track.resample(times_s) for track in tracks])
            samples.append(
                pyskl.Sample(f"{video.name}#{number}", video.name, label.action, found.video, landmarks)
            )
    if not samples:
        raise LabelFileError(f"No label in {folder} shows a person, so there is no skeleton to export.")
    with replacing(out) as partial:
        partial.write_bytes(pyskl.write(samples))
    return notes + ([f"Passed over labels in which nobody was found: {some_of(empty)}."] if empty else [])
