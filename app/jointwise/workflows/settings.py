"""What every job is told. This module is light, so that `--help` can import it."""

import math
from dataclasses import dataclass, field
from pathlib import Path

from jointwise.pose.settings import PoseSettings
from jointwise.recognition.settings import Device
from jointwise.threads import ThreadBudget


@dataclass(frozen=True)
class Settings:
    """`model` None means the built-in one. `time_scale` is the real seconds in a second of video."""

    model: Path | None = None
    device: Device = Device.AUTO
    pose: PoseSettings = field(default_factory=PoseSettings)
    threads: ThreadBudget = field(default_factory=ThreadBudget)
    time_scale: float = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "model", Path(self.model) if self.model else None)
        object.__setattr__(self, "device", Device(self.device))
        if not 0 < self.time_scale < math.inf:
            raise ValueError(f"time_scale must be above 0, not {self.time_scale}.")
