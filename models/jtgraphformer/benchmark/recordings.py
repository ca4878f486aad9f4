"""Reading NW-UCLA and NTU RGB+D in their published forms, and their standard splits."""

import json
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from jtgraphformer.errors import DataError
from jtgraphformer.variants import Benchmark

_NW_UCLA_ACTIONS = {
    **{1: "pick_up_one_hand", 2: "pick_up_two_hands", 3: "drop_trash", 4: "walk_around", 5: "sit_down"},
    **{6: "stand_up", 8: "donning", 9: "doffing", 11: "throw", 12: "carry"},
}
_NTU_TRAINING_PERFORMERS = {
    *(1, 2, 4, 5, 8, 9, *range(13, 20), 25, 27, 28, 31, 34, 35, 38, 45, 46, 47, 49, 50, *range(52, 60)),
    *(70, 74, 78, *range(80, 87), 89, *range(91, 96), 97, 98, 100, 103),
}
_NTU_JOINTS, _NTU_BODIES = 25, 2


@dataclass(frozen=True, eq=False)
class Recording:
    """`xyz` is [frames, bodies, joints, 3] in metres, and 0 for a body that is not there."""

    xyz: np.ndarray
    label: int


@dataclass(frozen=True)
class DataSet:
    """`name` matches a file's name. From its numbers, `in_test` gives its side, or None for neither."""

    skeleton: str
    bodies: int
    actions: dict[int, str]
    name: str
    read: Callable[[Path], np.ndarray]
    in_test: Callable[[dict[str, int]], bool | None]

    def recordings(self, folder: Path, test: bool) -> list[Recording]:
        """Labels start at 1, since class 0 of every model is "none". Files of nobody are left out."""
        found, labels = [], {action: label for label, action in enumerate(self.actions, 1)}
        for path in sorted(folder.rglob("*")):
            match = re.fullmatch(self.name, path.name)
            numbers = {key: int(value) for key, value in match.groupdict().items()} if match else {}
            if numbers.get("action") in labels and self.in_test(numbers) == test:
                try:
                    xyz = np.nan_to_num(self.read(path))
                except (IndexError, KeyError, StopIteration, TypeError, ValueError) as error:
                    raise DataError(f"{path} is damaged or cut off. Unpack it again.") from error
                if (there := xyz[:, 0].any((1, 2))).any():
                    found.append(Recording(xyz[there], labels[numbers["action"]]))
        if not found:
            side = "test" if test else "training"
            raise DataError(f"{folder} has no {side} clips of this benchmark. See docs/research.md.")
        return found


def _read_nw_ucla(path: Path) -> np.ndarray:
    frames = json.loads(path.read_bytes())["skeletons"]
    return np.array(frames, np.float32).reshape(len(frames), 1, 20, 3)


def _read_ntu(path: Path) -> np.ndarray:
    """The two bodies that move most. Kinect also sees bodies in chairs."""
    lines = filter(None, map(bytes.split, path.read_bytes().splitlines()))
    frames = int(next(lines)[0])
    bodies: dict[bytes, np.ndarray] = defaultdict(lambda: np.zeros((frames, _NTU_JOINTS, 3), np.float32))
    for frame in range(frames):
        for _ in range(int(next(lines)[0])):
            body, joints = next(lines)[0], int(next(lines)[0])
            bodies[body][frame] = [next(lines)[:3] for _ in range(joints)]

    def movement(xyz: np.ndarray) -> float:
        there = xyz[xyz.any((1, 2))]
        return float(np.square(there - there.sum(0) / max(len(there), 1)).sum())

    kept = np.zeros((frames, _NTU_BODIES, _NTU_JOINTS, 3), np.float32)
    for place, xyz in enumerate(sorted(bodies.values(), key=movement, reverse=True)[:_NTU_BODIES]):
        kept[:, place] = xyz
    return kept


def _nw_ucla(sides: dict[int, bool]) -> DataSet:
    name = r"a(?P<action>\d+)_s\d+_e\d+_v(?P<view>\d+)\.json"
    return DataSet(
        "kinect_v1", 1, _NW_UCLA_ACTIONS, name, _read_nw_ucla, lambda clip: sides.get(clip["view"])
    )


def _ntu(classes: int, in_test: Callable[[dict[str, int]], bool]) -> DataSet:
    name = r"S(?P<setup>\d+)C(?P<camera>\d+)P(?P<performer>\d+)R\d+A(?P<action>\d+)\.skeleton"
    actions = {action: f"A{action:03}" for action in range(1, classes + 1)}
    return DataSet("kinect_v2", _NTU_BODIES, actions, name, _read_ntu, in_test)


DATA_SETS: dict[str, DataSet] = {
    Benchmark.NW_UCLA: _nw_ucla({1: False, 2: False, 3: True}),
    Benchmark.NW_UCLA_TUNING: _nw_ucla({1: False, 2: True}),
    Benchmark.NTU60_XSUB: _ntu(60, lambda clip: clip["performer"] not in _NTU_TRAINING_PERFORMERS),
    Benchmark.NTU60_XVIEW: _ntu(60, lambda clip: clip["camera"] == 1),
    Benchmark.NTU120_XSUB: _ntu(120, lambda clip: clip["performer"] not in _NTU_TRAINING_PERFORMERS),
    Benchmark.NTU120_XSET: _ntu(120, lambda clip: clip["setup"] % 2 == 1),
}
