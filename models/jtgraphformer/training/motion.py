"""Reading the folder of 3D motion."""

import csv
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from jtgraphformer.errors import DataError

MOTION_RATE_HZ = 30


@dataclass(frozen=True)
class Span:
    label: str
    start_s: float
    end_s: float


@dataclass(frozen=True, eq=False)
class MotionClip:
    """`xyz` is [frames, 13, 3] in metres, y up. A continuous recording has `spans` and no `label`."""

    set: str
    subject: str
    label: str
    xyz: np.ndarray
    spans: tuple[Span, ...] = ()

    @property
    def performer(self) -> str:
        return f"{self.set}/{self.subject}"


def is_motion_folder(folder: Path) -> bool:
    return (folder / "clips.csv").is_file() and any(folder.glob("*.npz"))


def read_motion(folder: Path, sets: Collection[str]) -> list[MotionClip]:
    """`folder` holds `clips.csv`, `spans.csv` and one `.npz` a set."""
    try:
        spans = defaultdict(list)
        for row in _rows(folder / "spans.csv"):
            spans[row["set"], row["clip"]].append(
                Span(row["label"], float(row["start_s"]), float(row["end_s"]))
            )
        frames = {name: np.load(folder / f"{name}.npz")["xyz"].astype(np.float32) / 1000 for name in sets}
        return [
            MotionClip(
                row["set"],
                row["subject"],
                row["label"],
                frames[row["set"]][int(row["first_frame"]) :][: int(row["frames"])],
                tuple(spans[row["set"], row["clip"]]),
            )
            for row in _rows(folder / "clips.csv")
            if row["set"] in frames
        ]
    except (OSError, KeyError, ValueError) as error:
        raise DataError(
            f"{folder} is not a folder of motion as docs/training.md describes: {error}"
        ) from error


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))
