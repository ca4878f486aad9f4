"""What the window remembers from one start to the next."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from jointwise.folders import data_folder
from jtgraphformer.files import replacing

FORMAT = 1


@dataclass
class Preferences:
    """`geometry` is Qt's, in hexadecimal."""

    theme: str = "system"
    camera: str = ""
    stream_host: str = ""
    mirror: bool = True
    picture: bool = True
    evidence: bool = False
    trails: bool = False
    folder: str = ""
    geometry: str = ""

    @classmethod
    def load(cls) -> Self:
        """Whatever cannot be read keeps its default."""
        preferences = cls()
        with suppress(OSError, ValueError, AttributeError, RecursionError):
            for name, value in json.loads(_path().read_bytes()).items():
                if name in asdict(preferences) and type(value) is type(getattr(preferences, name)):
                    setattr(preferences, name, value)
        return preferences

    def save(self) -> None:
        with suppress(OSError), replacing(_path()) as partial:
            partial.write_text(json.dumps({"format": FORMAT, **asdict(self)}, indent=1), encoding="utf-8")


def _path() -> Path:
    return data_folder() / "preferences.json"
