"""Positional encoding."""

import torch
from torch import Tensor


def sinusoids(nodes: int, channels: int) -> Tensor:
    """[nodes, channels]: PE(p, 2i) = sin(p / 10000^(2i/C)), and PE(p, 2i+1) is the cosine."""
    angles = torch.arange(nodes)[:, None] / 10000 ** (torch.arange(0, channels, 2) / channels)
    return torch.stack([angles.sin(), angles.cos()], -1).flatten(1)[:, :channels]
