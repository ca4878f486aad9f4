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
    trees = [folder.resolve()]

    def is_new(child: Path) -> bool:
        """A link is followed unless it overlaps a tree that is read anyway, which also ends any loop."""
        if not os.path.islink(child):  # noqa: PTH114 (it does not raise)
            return True
        target = child.resolve()
        if any(target.is_relative_to(tree) or tree.is_relative_to(target) for tree in trees):
            return False
        trees.append(target)
        return True

    for parent, folders, names in os.walk(folder, onerror=on_unreadable, followlinks=True):
        folders[:] = [
            name for name in sorted(folders) if not name.startswith(".") and is_new(Path(parent, name))
        ]
        paths = (Path(parent, name) for name in names if not name.startswith("."))
        videos += (path for path in paths if path.suffix.lower() in VIDEO_SUFFIXES)
    return sorted(videos)
