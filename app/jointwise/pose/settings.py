"""What decides which poses are found. This module is light, so that `--help` can import it."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class EngineName(StrEnum):
    TUNED = "tuned"
    MEDIAPIPE = "mediapipe"


@dataclass(frozen=True)
class PoseSettings:
    """`networks` is a folder or a `.task` bundle to use in place of the fetched networks."""

    engine: EngineName = EngineName.TUNED
    max_people: int = 6
    networks: Path | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "engine", EngineName(self.engine))
        object.__setattr__(self, "networks", Path(self.networks) if self.networks else None)
        if self.max_people < 1:
            raise ValueError(f"max_people must be at least 1, not {self.max_people}.")
