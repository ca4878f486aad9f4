"""Fitting the Koopman matrices of some classes while the others stay as they are."""

import copy
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from jtgraphformer.koopman import KoopmanHead, dmd, step_logits

_RIDGE = 0.01
_MARGIN = 4.0
_STEPS = 150
_RATE = 0.4
_WHITENING_RIDGE = 0.03
_CLASS_WEIGHT = 0.25
_BATCH = 192
_GUARD_REACH, _GUARD_WEIGHT = 0.6, 0.3


@dataclass(frozen=True, eq=False)
class Steps:
    """`pairs` [n, 2, channels] are successive features, and `targets` [n, classes] their probabilities."""

    pairs: Tensor
    targets: Tensor

    def __len__(self) -> int:
        return len(self.pairs)

    def __getitem__(self, rows: Tensor | np.ndarray) -> Self:
        return type(self)(self.pairs[rows], self.targets[rows])

    def __add__(self, other: Self) -> Self:
        return type(self)(torch.cat([self.pairs, other.pairs]), torch.cat([self.targets, other.targets]))


def fit_head(
    base: KoopmanHead, temperature: float, new: list[int], trained: list[int], shown: Steps, rehearsed: Steps
) -> KoopmanHead:
    """The `new` classes start from ridged DMD. Then all that are `trained` get a short cross-entropy fit."""
    head, random = by_dmd(base, temperature, new, shown, rehearsed), np.random.default_rng(0)
    labels = shown.targets.argmax(1)
    guards = _guards(shown, rehearsed, random)
    steps, scale = shown + rehearsed + guards, head.log_scale.exp() / temperature
    shares = (1 / torch.bincount(labels)[labels]).double().numpy()
    fixed = torch.cat([head(part)[:, 0] for part in steps.pairs.split(4096)]) / temperature
    # Features are strongly correlated, and changes made in whitened coordinates converge far sooner.
    whitening = _whitening(rehearsed.pairs[:, 0])
    start = head.matrices[trained]
    change = torch.zeros_like(start, requires_grad=True)
    optimiser = torch.optim.AdamW([change], _RATE, weight_decay=0)
    weight, count = _CLASS_WEIGHT * len(labels.unique()), max(_STEPS, _STEPS * len(trained) // 12)
    own_rows = random.choice(len(shown), (count, _BATCH), p=shares / shares.sum())
    for step, own in enumerate(own_rows):
        optimiser.param_groups[0]["lr"] = _RATE * (1 - step / count)
        rows = np.concatenate([own, len(shown) + random.integers(len(rehearsed), size=_BATCH)])
        rows = np.concatenate([rows, len(shown) + len(rehearsed) + own])
        logits = fixed[rows]
        logits[:, trained] = step_logits(start + change @ whitening, scale, steps.pairs[rows])[:, 0]
        losses = cross_entropy(logits, steps.targets[rows], reduction="none")
        optimiser.zero_grad()
        own_loss, rehearsed_loss, guard_loss = (part.mean() for part in losses.split(_BATCH))
        (weight * (own_loss + _GUARD_WEIGHT * guard_loss) + rehearsed_loss).backward()
        optimiser.step()
    head.matrices[trained] = start + change.detach() @ whitening
    return head


def by_dmd(
    base: KoopmanHead, temperature: float, new: list[int], shown: Steps, rehearsed: Steps
) -> KoopmanHead:
    """Ridged DMD of what the matrix of "none" leaves unexplained.

    Plain DMD predicts all motion better than a trained head does, so its class would win everywhere. Here a
    class aims to predict its own steps a margin better than the best old class, and others a margin worse.
    """
    head = copy.deepcopy(base).requires_grad_(False)
    scale = head.log_scale.exp() / temperature
    head.matrices[new] = head.matrices[0].clone()
    labels = torch.cat([shown.targets.argmax(1), torch.full((len(rehearsed),), -1)])
    weights = torch.where(
        labels < 0, 1 / len(rehearsed), _CLASS_WEIGHT / torch.bincount(labels + 1)[labels + 1]
    )
    pairs, roots = (shown + rehearsed).pairs, weights.sqrt()[:, None]
    misses = pairs[:, 0] @ head.matrices[0].T - pairs[:, 1]
    lengths = misses.norm(dim=1)
    shortest = -torch.cat([head(part)[:, 0].amax(1) for part in pairs.split(4096)]) / head.log_scale.exp()
    for label in new:
        wanted = torch.where(labels == label, shortest - _MARGIN / scale, lengths + _MARGIN / scale)
        changes = misses * (wanted / lengths - 1)[:, None]
        head.matrices[label] += dmd(pairs[:, 0] * roots, changes * roots, _RIDGE)
    return head


def _guards(shown: Steps, rehearsed: Steps, random: np.random.Generator) -> Steps:
    """For each shown step, one on the way to it from the nearest rehearsed step, labelled as that one is.

    The memory holds only typical steps, so a new action would otherwise take the edges of one that it
    resembles. "None" needs no such guard, and its targets here are empty.
    """
    parts, known = shown.pairs.flatten(1).split(4096), rehearsed.pairs.flatten(1)
    nearest = rehearsed[torch.cat([torch.cdist(part, known).argmin(1) for part in parts])]
    shares = torch.from_numpy(random.uniform(0, _GUARD_REACH, (len(shown), 1, 1))).float()
    targets = nearest.targets * (nearest.targets.argmax(1, keepdim=True) > 0)
    return Steps(nearest.pairs.lerp(shown.pairs, shares), targets)


def _whitening(features: Tensor) -> Tensor:
    values, vectors = torch.linalg.eigh(features.T @ features / len(features))
    return (vectors / (values + _WHITENING_RIDGE * values.mean()).sqrt()) @ vectors.T / len(values) ** 0.5
