"""Summing up features as a few typical pairs of successive ones."""

import numpy as np
import torch
from torch import Tensor

_ROUNDS = 6
_PAIRS_A_CENTRE = 24


def successive_pairs(features: Tensor, chosen: np.ndarray) -> Tensor:
    """[windows, frames, channels] -> [pairs, 2, channels], for the steps that lead to the chosen frames."""
    windows, frames = np.nonzero(chosen[:, 1:])
    return torch.stack([features[windows, frames], features[windows, frames + 1]], 1)


def condense(pairs: Tensor, count: int, random: np.random.Generator) -> Tensor:
    """The centres that k-means finds."""
    points = pairs[random.permutation(len(pairs))[: _PAIRS_A_CENTRE * count]].flatten(1).cpu()
    centres = points[:count].clone()
    for _ in range(_ROUNDS):
        nearest = torch.cat([torch.cdist(part, centres).argmin(1) for part in points.split(2048)])
        sizes = torch.bincount(nearest, minlength=len(centres))[:, None]
        totals = torch.zeros_like(centres).index_add_(0, nearest, points)
        centres = torch.where(sizes > 0, totals / sizes.clamp_min(1), centres)
    return centres.unflatten(1, pairs.shape[1:])
