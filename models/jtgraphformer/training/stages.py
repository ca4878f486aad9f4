"""The paper's three stages: the body under a linear head, the Koopman head alone, then everything."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, one_hot

from jtgraphformer.features import window_features
from jtgraphformer.network import JTGraphFormer
from jtgraphformer.training.bank import Windows
from jtgraphformer.training.feed import Draw, Feed
from jtgraphformer.training.loop import OnProgress, Schedule, mixed_precision, optimise
from jtgraphformer.training.vocabulary import UNSURE

Logits = Callable[[Tensor], Tensor]
BATCH = 48
_SMOOTHING = 0.03
_KIND_WEIGHT = 0.3
# Live use reads only a window's last frames.
_LAST_FRAMES_WEIGHT = 2.5
_HEAD_WINDOWS = 12_000
_RIDGE = 1.0


def frame_loss(logits: Tensor, labels: Tensor, smoothing: float = 0.0) -> Tensor:
    losses = cross_entropy(
        logits.float().mT, labels, ignore_index=UNSURE, reduction="none", label_smoothing=smoothing
    )
    weights = (labels != UNSURE).float()
    weights[:, -3:] *= _LAST_FRAMES_WEIGHT
    return (losses * weights).sum() / weights.sum().clamp_min(1)


@torch.no_grad()
def frozen_features(network: JTGraphFormer, joints: np.ndarray) -> Tensor:
    """[windows, frames, channels]"""
    device = network.eval().nearness.device
    with mixed_precision(device):
        return torch.cat(
            [
                network.features(window_features(part.to(device)))
                for part in torch.from_numpy(joints).split(BATCH if device.type == "cpu" else 512)
            ]
        )


@dataclass
class Trainer:
    """`checkpoints` is a folder of this run's own."""

    network: JTGraphFormer
    draw: Draw
    left_out: Windows | None
    kinds: int
    seed: int
    checkpoints: Path | None = None
    on_progress: OnProgress | None = None
    batch: int = BATCH
    workers: int = 0

    def __post_init__(self) -> None:
        self._device = self.network.nearness.device
        classes, channels, _ = self.network.head.matrices.shape
        torch.manual_seed(self.seed)
        # Naming the source's own kind of motion as well keeps detail in the features, which teaching needs.
        self._kind_head = nn.Linear(channels, self.kinds, device=self._device)
        self._linear_head = nn.Linear(channels, classes, device=self._device)
        self._all = nn.ModuleList([self.network, self._kind_head, self._linear_head])

    def train_body(self, schedule: Schedule) -> None:
        self._train("body", self._linear_head, schedule)

    def fit_head(self, steps: int) -> None:
        """DMD gives each class its matrix, and cross-entropy then sharpens them."""
        random, head = np.random.default_rng([self.seed, 1]), self.network.head
        windows = self.draw(min(_HEAD_WINDOWS, 8 * steps) * self.batch // BATCH, random)
        features, labels = frozen_features(self.network, windows.points), self._labels(windows)
        head.fit(features, one_hot(labels[:, 1:] + 1, len(head.matrices) + 1)[..., 1:].float(), _RIDGE)

        def loss_at(step: int) -> Tensor:
            rows = np.random.default_rng([self.seed, 2, step]).integers(len(labels), size=self.batch)
            return frame_loss(self.network.frame_logits(features[rows]), labels[rows], _SMOOTHING)

        schedule = Schedule(steps, 1e-2, weight_decay=0, checks=1)
        optimise("head", head, loss_at, None, schedule, self._checkpoint("head"), self.on_progress)

    def train_all(self, schedule: Schedule) -> None:
        self._train("all", self.network.frame_logits, schedule)

    def _train(self, stage: str, logits_of: Logits, schedule: Schedule) -> None:
        feed = Feed(self.draw, self.batch, schedule.steps, [self.seed, *stage.encode()], self.workers)
        batches: Iterator[Windows] | None = None

        def loss_at(step: int) -> Tensor:
            nonlocal batches
            windows = next(batches := batches or feed.batches(step))
            inputs = window_features(torch.from_numpy(windows.points).to(self._device))
            with mixed_precision(self._device):
                features = self.network.train().features(inputs)
            loss = frame_loss(logits_of(features), self._labels(windows), _SMOOTHING)
            return loss + _KIND_WEIGHT * self._kind_loss(features, windows)

        @torch.no_grad()
        def left_out_loss() -> float:
            assert self.left_out
            logits = logits_of(frozen_features(self.network, self.left_out.points))
            return frame_loss(logits, self._labels(self.left_out)).item()

        check = left_out_loss if self.left_out else None
        optimise(stage, self._all, loss_at, check, schedule, self._checkpoint(stage), self.on_progress)
        self.network.eval()

    def _kind_loss(self, features: Tensor, windows: Windows) -> Tensor:
        active = torch.from_numpy(windows.active).to(features)[..., None]
        frames = active.sum(1)
        logits = self._kind_head((features * active).sum(1) / frames.clamp_min(1))
        losses = cross_entropy(logits, torch.from_numpy(windows.kinds).to(self._device), reduction="none")
        return (losses * (frames[:, 0] / 8).clamp_max(1)).mean()

    def _labels(self, windows: Windows) -> Tensor:
        return torch.from_numpy(windows.labels).to(self._device)

    def _checkpoint(self, stage: str) -> Path | None:
        return self.checkpoints / f"{stage}.safetensors" if self.checkpoints else None
