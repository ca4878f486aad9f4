"""Users' text as file names that are safe on every system."""

import re
from collections.abc import Iterable
from pathlib import Path

_UNSAFE = re.compile(r'[<>:"/\\|?*%\x00-\x1f]|^\.|[. ]$')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_MAX_BYTES = 200


def file_name(text: str) -> str:
    """`a/b` gives `a%2Fb`. `urllib.parse.unquote` gives the text back, unless it had to be shortened."""
    name = _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", text)
    if _DEVICE.match(name):
        name = f"%{ord(name[0]):02X}{name[1:]}"
    return name.encode(errors="replace")[:_MAX_BYTES].decode(errors="ignore") or "unnamed"


def path_below(video: str) -> Path:
    """The video's name as a relative path, which cannot lead out of a folder."""
    parts = [file_name(part) for part in re.split(r"[/\\]", video) if part not in ("", ".", "..")]
    return Path(*parts or [file_name("")])


def distinct(paths: Iterable[Path]) -> list[Path]:
    """The same paths, numbered where a disk that ignores letter case would take two for one."""
    taken: set[str] = set()
    result = []
    for path in paths:
        own, number = path, 1
        while str(own).casefold() in taken:
            number += 1
            own = path.with_name(f"{path.name} ({number})")
        taken.add(str(own).casefold())
        result.append(own)
    return result
