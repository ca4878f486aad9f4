"""FR-Head (Zhou et al. 2023): a contrastive loss, in training only, that calibrates ambiguous samples."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize, one_hot

_CHANNELS = 64
_TEMPERATURE = 0.125
_MOMENTUM = 0.9
_DEPTH_WEIGHTS = (0.1, 0.2, 0.5, 1.0)


class Refinement(nn.Module):
    """Pulls features toward their class's prototype: the running mean of the samples that are named rightly.

    Those are also drawn toward samples that their class misses, and away from those that it claims wrongly.
    """

    prototypes: Tensor

    def __init__(self, inputs: int, classes: int) -> None:
        super().__init__()
        self.project = nn.Linear(inputs, _CHANNELS)
        self.register_buffer("prototypes", torch.zeros(classes, _CHANNELS))

    def forward(self, x: Tensor, labels: Tensor, probabilities: Tensor) -> Tensor:
        features, classes = normalize(self.project(x)), len(self.prototypes)
        own, named = one_hot(labels, classes).float(), one_hot(probabilities.argmax(1), classes).float()
        right, missed, claimed = own * named, own * (1 - named), named * (1 - own)

        def centres(members: Tensor) -> Tensor:
            return members.T @ features / members.sum(0).clamp_min(1)[:, None]

        with torch.no_grad():
            self.prototypes.lerp_(centres(right), (1 - _MOMENTUM) * right.amax(0)[:, None])
        likeness = features @ normalize(self.prototypes).T / _TEMPERATURE
        from_missed = (1 - features @ normalize(centres(missed)).T) * missed.amax(0)
        near_claimed = (1 + features @ normalize(centres(claimed)).T) * claimed.amax(0)
        doubt = right * (1 - probabilities)
        return sum(cross_entropy(likeness - doubt * term, labels) for term in (from_missed, near_claimed))  # type: ignore[return-value]


class RefinementHead(nn.Module):
    """One refinement of the spatial features and one of the temporal ones, at each of four depths."""

    def __init__(self, widths: tuple[int, ...], steps: int, joints: int, classes: int) -> None:
        super().__init__()
        self._depths = [len(widths) * quarter // 4 - 1 for quarter in (1, 2, 3, 4)]
        self.spatial, self.temporal = (
            nn.ModuleList(Refinement(kept * widths[depth], classes) for depth in self._depths)
            for kept in (joints, steps)
        )

    def forward(self, depths: list[Tensor], labels: Tensor, probabilities: Tensor) -> Tensor:
        """A sample whose label is negative is left out."""
        known = labels >= 0
        losses = [
            weight
            * refine(depths[depth].mean(axis).float().flatten(1)[known], labels[known], probabilities[known])
            for axis, refinements in ((1, self.spatial), (2, self.temporal))
            for depth, weight, refine in zip(self._depths, _DEPTH_WEIGHTS, refinements, strict=True)
        ]
        return torch.stack(losses).sum()
