"""The one owner of the thread budget. Left alone, each library starts a thread a core."""

import os
from dataclasses import dataclass, field


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass(frozen=True)
class ThreadBudget:
    """How one pipeline shares its cores. The networks are too small to gain from many threads."""

    cores: int = field(default_factory=usable_cores)

    @property
    def pose(self) -> int:
        """Live, where one person leaves half of the cores to the window and the camera."""
        return min(max(self.cores // 2, 1), 4)

    @property
    def pose_lanes(self) -> int:
        """Live, how many of a group are looked at side by side."""
        return min(self.cores, 2)

    @property
    def recorded_pose(self) -> int:
        return min(self.cores, 4)

    @property
    def classifier(self) -> int:
        return min(max(self.cores // 4, 1), 4)

    @property
    def training(self) -> int:
        return min(self.cores, 8)

    @property
    def batch_makers(self) -> int:
        """Processes that feed a GPU in training."""
        return min(self.cores - 1, 14)

    @property
    def decoder(self) -> int:
        # Decoding waits on a full queue, so it takes only what the networks leave.
        return min(self.cores, 8)
