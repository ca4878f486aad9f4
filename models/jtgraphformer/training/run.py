"""The choices that one training is run with."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import torch

from jtgraphformer.architecture import PRESETS, Architecture
from jtgraphformer.checkpoint import Model
from jtgraphformer.training.loop import OnProgress
from jtgraphformer.variants import Variant

BATCH = 48


@dataclass(frozen=True)
class Run:
    """`steps` None means the recipe's own. `checkpoints` is a folder that belongs to this run alone.

    `workers` are the processes that make batches. A `teacher` is a model whose answers are distilled.
    """

    steps: int | None = None
    seed: int = 0
    device: torch.device = field(default_factory=lambda: torch.device("cpu"))
    checkpoints: Path | None = None
    on_progress: OnProgress | None = None
    batch: int = BATCH
    workers: int = 0
    preset: str = "live"
    group_size: int | None = None
    variants: frozenset[Variant] = frozenset()
    teacher: Model | None = None

    @property
    def architecture(self) -> Architecture:
        preset = PRESETS[self.preset]
        return replace(
            preset,
            group_size=self.group_size or preset.group_size,
            dijkstra=Variant.NO_DIJKSTRA not in self.variants,
            linear_head=Variant.LINEAR_HEAD in self.variants,
            temporal_shift=Variant.TEMPORAL_SHIFT in self.variants,
        )

    def frames(self, least: int) -> int:
        """The shortest window of whole groups."""
        group = self.architecture.group_size * self.architecture.frames_per_node
        return -(-least // group) * group
