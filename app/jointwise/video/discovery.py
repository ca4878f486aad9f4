"""Finding the videos in a folder."""

import os
from collections.abc import Callable
from pathlib import Path

VIDEO_SUFFIXES = frozenset(
    {".3gp", ".asf", ".avi", ".dv", ".flv", ".m2ts", ".m4v", ".mkv", ".mov", ".mp4"}
    | {".mpeg", ".mpg", ".mts", ".mxf", ".ogv", ".ts", ".webm", ".wmv"}
)


def find_videos(folder: Path, on_unreadable: Callable[[OSError], None] | None = None) -> list[Path]:
    """Every video below `folder`, sorted. Hidden files and folders, such as `._clip.mp4`, are passed over."""
    videos: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=on_unreadable):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = (Path(parent, name) for name in names if not name.startswith("."))
        videos += (path for path in paths if path.suffix.lower() in VIDEO_SUFFIXES)
    return sorted(videos)
