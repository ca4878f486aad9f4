"""From the paths that the user gives to videos, each with a name of its own below the output folder."""

import os
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from jointwise.video.discovery import find_videos
from jointwise.workflows.batch.job import RENDER, RESULT, holds_another_video


@dataclass
class _Input:
    """The name is the last `depth` parts of the video's path."""

    video: Path
    depth: int
    given_as: Path

    @property
    def name(self) -> str:
        drive = self.video.drive.replace(":", "").replace("\\", "")
        return "/".join([*filter(None, [drive]), *self.video.parts[1:]][-self.depth :])


@dataclass(frozen=True)
class Inputs:
    """`videos` is by name. `problems` are messages about folders that gave nothing."""

    videos: dict[str, Path]
    problems: list[str]


def gather_inputs(paths: list[Path], out: Path) -> Inputs:
    found: dict[str, _Input] = {}
    problems: list[str] = []

    def unreadable(error: OSError) -> None:
        problems.append(f"{error.filename} cannot be listed: {error.strerror}. Check its permissions.")

    for given in paths:
        path = Path(os.path.abspath(given))  # noqa: PTH100 (a link keeps its own name)
        if os.path.isdir(path):  # noqa: PTH112 (it does not raise)
            videos = [video for video in find_videos(path, unreadable) if not video.name.endswith(RENDER)]
            inputs = [_Input(video, len(video.relative_to(path).parts), path) for video in videos]
            if not inputs:
                problems.append(f"{given} holds no videos. Check the path.")
        else:
            inputs = [_Input(path, 1, path)]
        for each in inputs:
            found.setdefault(str(each.video), each)
    _tell_apart(list(found.values()), out)
    return Inputs({each.name: each.video for each in found.values()}, problems)


def _tell_apart(inputs: list[_Input], out: Path) -> None:
    """Namesakes, in this run or from an earlier one, take on parent folders until they differ."""
    unchecked = inputs
    while unchecked:
        clashing = {
            id(each): each
            for each in unchecked
            if holds_another_video(out / f"{each.name}{RESULT}", each.video)
        }
        by_name = defaultdict(list)
        for each in inputs:
            # Windows and macOS take these for one file.
            by_name[unicodedata.normalize("NFC", each.name).casefold()].append(each)
        for namesakes in by_name.values():
            if len({(each.given_as, each.depth) for each in namesakes}) > 1:
                clashing |= {id(each): each for each in namesakes}
        unchecked = [each for each in clashing.values() if each.depth < len(each.video.parts)]
        for each in unchecked:
            each.depth += 1
