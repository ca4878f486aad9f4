"""What every job is told. This module is light, so that `--help` can import it."""

from dataclasses import dataclass, field
from pathlib import Path

from jointwise.pose.settings import PoseSettings
from jointwise.recognition.settings import Device
from jointwise.threads import ThreadBudget


@dataclass(frozen=True)
class Settings:
    """`model` None means the built-in one. `time_scale` is real seconds a second of video: 0.25 for 4× slow."""

    model: Path | None = None
    device: Device = Device.AUTO
    pose: PoseSettings = field(default_factory=PoseSettings)
    threads: ThreadBudget = field(default_factory=ThreadBudget)
    time_scale: float = 1.0
