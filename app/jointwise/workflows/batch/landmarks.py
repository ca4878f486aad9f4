"""Each person's timed landmarks, for other tools. Positions are in pixels of the upright video."""

from pathlib import Path

import numpy as np

from jointwise.pose.landmarks import LANDMARK_NAMES
from jointwise.pose.tracks import Track
from jointwise.workflows.analysis import Analysis
from jtgraphformer.files import replacing

_AXES = ("x", "y", "z", "visibility")


def write_landmarks_csv(analysis: Analysis, path: Path) -> None:
    columns = ["person", "time_s", *(f"{name}_{axis}" for name in LANDMARK_NAMES for axis in _AXES)]
    formats = ["%d", "%.3f", *["%.1f", "%.1f", "%.1f", "%.3f"] * len(LANDMARK_NAMES)]
    with replacing(path) as partial, partial.open("w", encoding="utf-8") as file:
        print(*columns, sep=",", file=file)
        for track in analysis.tracks:
            landmarks = _in_pixels(track, analysis).reshape(len(track.times_s), -1)
            person = np.full(len(landmarks), track.person)
            np.savetxt(file, np.column_stack([person, track.times_s, landmarks]), formats, ",")


def write_landmarks_npz(analysis: Analysis, path: Path) -> None:
    tracks = analysis.tracks
    nobody = np.zeros((0, len(LANDMARK_NAMES), len(_AXES)), np.float32)
    with replacing(path) as partial, partial.open("wb") as file:
        np.savez(
            file,
            names=np.array(LANDMARK_NAMES),
            person=np.repeat(np.array([t.person for t in tracks], int), [len(t.times_s) for t in tracks]),
            time_s=np.concatenate([[], *(track.times_s for track in tracks)]),
            landmarks=np.concatenate([nobody, *(_in_pixels(track, analysis) for track in tracks)]),
        )


def _in_pixels(track: Track, analysis: Analysis) -> np.ndarray:
    return track.landmarks * np.array([*[analysis.video.height] * 3, 1], np.float32)
