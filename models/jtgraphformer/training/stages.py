"""The paper's three stages: the body under a linear head, the Koopman head alone, then everything."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, one_hot

from jtgraphformer.features import window_features
from jtgraphformer.koopman import KoopmanHead
from jtgraphformer.network import Network
from jtgraphformer.training.bank import Windows
from jtgraphformer.training.feed import Draw, Feed
from jtgraphformer.training.loop import Schedule, mixed_precision, optimise
from jtgraphformer.training.masking import random_mask, rebuilding_loss
from jtgraphformer.training.ranks import rank
from jtgraphformer.training.refinement import RefinementHead
from jtgraphformer.training.run import BATCH, Run
from jtgraphformer.training.vocabulary import UNSURE
from jtgraphformer.variants import Variant

Layer = Callable[[Tensor], Tensor]
_SMOOTHING = 0.03
_KIND_WEIGHT = 0.3
_REFINEMENT_WEIGHT = 0.1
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
def frozen_features(network: Network, points: np.ndarray, encode: Layer = window_features) -> Tensor:
    """[windows, frames, channels]"""
    device = network.eval().device
    parts = torch.from_numpy(points).split(BATCH if device.type == "cpu" else 512)
    with mixed_precision(device):
        return torch.cat([network.features(encode(part.to(device))) for part in parts])


@dataclass
class Trainer:
    """`encode` turns points into input. With `whole_clips`, a window's frames share one score."""

    network: Network
    classes: int
    draw: Draw
    left_out: Windows | None
    kinds: int
    run: Run
    encode: Layer = window_features
    whole_clips: bool = False

    def __post_init__(self) -> None:
        sizes, device = self.network.architecture, self.network.to(self.run.device).device
        torch.manual_seed(self.run.seed)
        # Naming the source's own kind of motion as well keeps detail in the features, which teaching needs.
        self._kind_head = nn.Linear(sizes.widths[-1], self.kinds)
        self._linear_head = nn.Linear(sizes.widths[-1], self.classes)
        self._decoder = nn.Linear(sizes.widths[-1], sizes.input_channels)
        self._all = nn.ModuleList([self.network, self._kind_head, self._linear_head, self._decoder])
        self._refinement = None
        if Variant.FR_HEAD in self.run.variants:
            sample = self._inputs(self.draw(self.run.batch, np.random.default_rng(0)))
            steps = sample.shape[1] // sizes.frames_per_node
            self._refinement = RefinementHead(sizes.widths, steps, sample.shape[2], self.classes)
            self._all.append(self._refinement)
        self._all.to(device)

    def train(self, steps: int, rate: float) -> None:
        """`steps` and `rate` are those of the first stage."""
        if Variant.MASKED_PRETRAINING in self.run.variants:
            self._pretrain(Schedule(max(steps // 3, 1), rate, checks=2))
        main = Schedule(steps, rate, checks=int(np.clip(steps // 600, 2, 20)))
        if not isinstance(self.network.head, KoopmanHead):
            return self._train("body", self.network.head, main)
        self._train("body", self._linear_head, main)
        self._fit_head(self.network.head, int(np.clip(steps, 20, 1200)))
        self._train("all", self.network.frame_logits, Schedule(max(steps // 12, 1), rate / 10, checks=3))

    def _pretrain(self, schedule: Schedule) -> None:
        windows_at = self._feed("masked", schedule)

        def loss_at(step: int) -> Tensor:
            inputs, random = self._inputs(windows_at(step)), np.random.default_rng([self.run.seed, 3, step])
            mask = random_mask(self.network.skeleton, inputs.shape, random).to(inputs.device)
            deepest = self._depths(inputs * ~mask[..., None])[-1]
            with mixed_precision(inputs.device):
                return rebuilding_loss(self._decoder(self.network.by_frame(deepest)), inputs, mask)

        self._optimise("masked", self._all, loss_at, None, schedule)

    def _fit_head(self, head: KoopmanHead, steps: int) -> None:
        """DMD gives each class its matrix, and cross-entropy then sharpens them."""
        seed, batch = self.run.seed, self.run.batch
        windows = self.draw(
            min(_HEAD_WINDOWS, 8 * steps) * min(batch, 256) // BATCH, np.random.default_rng([seed, 1])
        )
        features, labels = frozen_features(self.network, windows.points, self.encode), self._labels(windows)
        head.fit(features, one_hot(labels[:, 1:] + 1, self.classes + 1)[..., 1:].float(), _RIDGE)

        def loss_at(step: int) -> Tensor:
            rows = np.random.default_rng([seed, 2, step, rank()]).integers(len(labels), size=batch)
            return self._loss(self.network.frame_logits(features[rows]), labels[rows])

        self._optimise("head", head, loss_at, None, Schedule(steps, 1e-2, weight_decay=0, checks=1))

    def _train(self, stage: str, logits_of: Layer, schedule: Schedule) -> None:
        windows_at = self._feed(stage, schedule)

        def loss_at(step: int) -> Tensor:
            windows = windows_at(step)
            inputs, labels = self._inputs(windows), self._labels(windows)
            depths = self._depths(inputs)
            features = self.network.pooled(depths[-1])
            logits = logits_of(features)
            loss = self._loss(logits, labels) + _KIND_WEIGHT * self._kind_loss(features, windows)
            if self._refinement:
                # A window counts as the action at its middle.
                middle = labels.shape[1] // 2
                scores = logits.mean(1) if self.whole_clips else logits[:, middle]
                refining = self._refinement(depths, labels[:, middle], scores.detach().softmax(1))
                loss = loss + _REFINEMENT_WEIGHT * refining
            if self.run.teacher:
                teacher = self.run.teacher.network.to(inputs.device).requires_grad_(False)
                taught = teacher.frame_logits(frozen_features(teacher, windows.points))
                loss = (loss + cross_entropy(logits.mT, taught.softmax(2).mT)) / 2
            return loss

        @torch.no_grad()
        def left_out_loss() -> float:
            assert self.left_out
            logits = logits_of(frozen_features(self.network, self.left_out.points, self.encode))
            return frame_loss(logits, self._labels(self.left_out)).item()

        self._optimise(stage, self._all, loss_at, left_out_loss if self.left_out else None, schedule)
        self.network.eval()

    def _depths(self, inputs: Tensor) -> list[Tensor]:
        with mixed_precision(inputs.device):
            return self.network.train().depths(inputs)

    def _loss(self, logits: Tensor, labels: Tensor) -> Tensor:
        if self.whole_clips:
            logits, labels = logits.mean(1, keepdim=True), labels[:, :1]
        return frame_loss(logits, labels, _SMOOTHING)

    def _kind_loss(self, features: Tensor, windows: Windows) -> Tensor:
        active = torch.from_numpy(windows.active).to(features)[..., None]
        frames = active.sum(1)
        logits = self._kind_head((features * active).sum(1) / frames.clamp_min(1))
        losses = cross_entropy(logits, torch.from_numpy(windows.kinds).to(features.device), reduction="none")
        return (losses * (frames[:, 0] / 8).clamp_max(1)).mean()

    def _feed(self, stage: str, schedule: Schedule) -> Callable[[int], Windows]:
        seed = [self.run.seed, rank(), *stage.encode()]
        feed = Feed(self.draw, self.run.batch, schedule.steps, seed, self.run.workers)
        batches: Iterator[Windows] | None = None

        def windows_at(step: int) -> Windows:
            nonlocal batches
            return next(batches := batches or feed.batches(step))

        return windows_at

    def _optimise(
        self,
        stage: str,
        module: nn.Module,
        loss_at: Callable[[int], Tensor],
        left_out_loss: Callable[[], float] | None,
        schedule: Schedule,
    ) -> None:
        checkpoint = self.run.checkpoints and self.run.checkpoints / f"{stage}.safetensors"
        optimise(stage, module, loss_at, left_out_loss, schedule, checkpoint, self.run.on_progress)

    def _inputs(self, windows: Windows) -> Tensor:
        return self.encode(torch.from_numpy(windows.points).to(self.network.device))

    def _labels(self, windows: Windows) -> Tensor:
        return torch.from_numpy(windows.labels).to(self.network.device)
