"""Landmarks to model input: the one function that training and inference share."""

import torch
from torch import Tensor

from jtgraphformer.skeletons import BODY, HEAD, HIPS, KNEES, SHOULDERS

_PARENTS = [0, 0, 0, 1, 2, 3, 4, 1, 2, 7, 8, 9, 10]
_MOTION_GAIN = 4.0
_LIMIT = 8.0


def window_features(windows: Tensor) -> Tensor:
    """[batch, frames, 13, 3] of x, y and seen (0 or 1) -> [batch, frames, 13, 18].

    x and y share any unit, with y down. The result depends on neither where the person is in the picture
    nor how large. Hidden joints give zeros, but both shoulders need a place whenever any joint is seen.
    """
    points, seen = windows[..., :2], windows[..., 2:]
    present = seen.amax(2, keepdim=True)
    points = points / body_size(windows)[:, None, None, None]
    centre = points[:, :, SHOULDERS].mean(2, keepdim=True)
    position = points - centre

    def toward(others: list[int]) -> Tensor:
        return (points - points[:, :, others]) * seen * seen[:, :, others]

    bone, across, from_head = toward(_PARENTS), toward(BODY.mirror), toward([HEAD] * len(_PARENTS))
    motion = _change(position, seen)
    path = (centre - _mean_over_frames(centre, present)) * present
    whole_body = torch.cat([_change(centre, present), path.asinh()], -1).expand(-1, -1, len(_PARENTS), -1)
    lengths = [torch.hypot(*vector.unbind(-1))[..., None] for vector in (bone, across, motion)]
    channels = [position * seen, 2 * bone, across, from_head, motion, whole_body, *lengths, seen]
    return torch.cat(channels, -1).clamp(-_LIMIT, _LIMIT)


def body_size(windows: Tensor) -> Tensor:
    """[batch]: about the torso's length, from whichever parts are in view and least foreshortened."""
    points, seen = windows[..., :2], windows[..., 2]
    neck, hips = points[:, :, SHOULDERS].mean(2), points[:, :, HIPS].mean(2)

    def length(vector: Tensor) -> Tensor:
        return torch.hypot(*vector.unbind(-1))

    thighs = length(points[:, :, KNEES] - points[:, :, HIPS]) * seen[:, :, KNEES]
    estimates = [
        length(neck - hips) * seen[:, :, HIPS].amax(2),
        1.4 * length(points[:, :, SHOULDERS[0]] - points[:, :, SHOULDERS[1]]),
        2.4 * length(points[:, :, HEAD] - neck),
        1.1 * thighs.amax(2),
    ]
    return _mean_over_frames(torch.stack(estimates).amax(0), seen.amax(2))[:, 0].clamp_min(1e-4)


def _mean_over_frames(values: Tensor, present: Tensor) -> Tensor:
    return (values * present).sum(1, keepdim=True) / present.sum(1, keepdim=True).clamp_min(1)


def _change(values: Tensor, seen: Tensor) -> Tensor:
    """Compressed, so that a tremor and a sprint both register."""
    change = values.diff(dim=1) * seen[:, 1:] * seen[:, :-1]
    return torch.cat([torch.zeros_like(change[:, :1]), (2 * _MOTION_GAIN * change).asinh() / 2], 1)
