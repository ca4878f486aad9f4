"""Making confidence mean something, on performers left out of training."""

from dataclasses import replace

import torch
from scipy.optimize import minimize_scalar
from torch import Tensor
from torch.nn.functional import max_pool1d

from jtgraphformer.spec import ModelSpec
from jtgraphformer.training.stages import frame_loss

# The share of the frames where nothing happens on which one action may pass its threshold.
_FALSE_SHARE = 0.004
_LOWEST, _HIGHEST = 0.35, 0.6
_LIVE_FRAMES = 3
_MARGIN_FRAMES = 6


def calibrated(spec: ModelSpec, logits: Tensor, labels: Tensor) -> ModelSpec:
    """`logits` is [windows, frames, classes]."""
    fit = minimize_scalar(lambda t: frame_loss(logits / t, labels).item(), bounds=(0.3, 4), method="bounded")
    probabilities = (logits / fit.x).softmax(-1)
    # Just before and after an action, naming it is no false alarm.
    quiet = (labels == 0) & (max_pool1d((labels > 0).float(), 2 * _MARGIN_FRAMES + 1, 1, _MARGIN_FRAMES) == 0)

    def thresholds(frames: slice, lowest: float) -> list[float]:
        idle = probabilities[:, frames][quiet[:, frames]][:, 1:]
        found = idle.quantile(1 - _FALSE_SHARE, dim=0) if len(idle) else torch.full(idle.shape[1:], 0.5)
        return [round(value, 2) for value in found.clamp(lowest, _HIGHEST).tolist()]

    # Live use has no look-ahead to put a wrong start right, so it waits for a majority.
    pairs = zip(thresholds(slice(None), _LOWEST), thresholds(slice(-_LIVE_FRAMES, None), 0.55), strict=True)
    actions = tuple(
        replace(action, threshold=recorded, live_threshold=live)
        for action, (recorded, live) in zip(spec.actions, pairs, strict=True)
    )
    return replace(spec, actions=actions, temperature=round(float(fit.x), 3))
