"""Skeleton MixFormer (Xin et al. 2023): attention over channel groups in space, several scales in time."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from jtgraphformer.architecture import Architecture
from jtgraphformer.block import LEAK, ConvNorm
from jtgraphformer.graph import bone_adjacency
from jtgraphformer.network import Network
from jtgraphformer.skeletons import Skeleton

_GROUPS = 4
_KEY_CHANNELS = 8


class SpatialMix(nn.Module):
    """Each group of channels mixes the joints by its own attention, by attention to the next group's keys,
    and by a learned adjacency.
    """

    def __init__(self, inputs: int, outputs: int, skeleton: Skeleton) -> None:
        super().__init__()
        self.query_key = nn.Linear(inputs, 2 * _GROUPS * _KEY_CHANNELS)
        self.value = nn.Linear(inputs, outputs)
        bones = torch.from_numpy(bone_adjacency(skeleton)).float() + torch.eye(len(skeleton.joints))
        self.adjacency = nn.Parameter((bones / bones.sum(1, keepdim=True)).repeat(_GROUPS, 1, 1))
        self.gains = nn.Parameter(torch.full((2, _GROUPS, 1, 1), 0.3))
        self.channel_gate = nn.Linear(outputs, outputs)
        self.join = ConvNorm(outputs, outputs)

    def forward(self, x: Tensor) -> Tensor:
        query, key = self.query_key(x.mean(1)).unflatten(2, (2 * _GROUPS, -1)).transpose(1, 2).chunk(2, 1)
        own, crossed = ((query @ keys.mT / _KEY_CHANNELS**0.5).softmax(-1) for keys in (key, key.roll(1, 1)))
        topology = self.adjacency + self.gains[0] * own + self.gains[1] * crossed
        x = torch.einsum("bguv,btvgc->btugc", topology, self.value(x).unflatten(3, (_GROUPS, -1))).flatten(3)
        return self.join(x * self.channel_gate(x.mean((1, 2), keepdim=True)).sigmoid())


class TemporalMix(nn.Module):
    """A quarter of the channels each: a short and a long convolution, attention over time, and the sequence
    as it is.
    """

    def __init__(self, channels: int) -> None:
        super().__init__()
        quarter = channels // 4
        self.spread = ConvNorm(channels, channels)
        self.short, self.long = (ConvNorm(quarter, quarter, (kernel, 1)) for kernel in (3, 7))
        self.query_key = nn.Linear(channels, 2 * quarter)

    def forward(self, x: Tensor) -> Tensor:
        short, long, attended, held = leaky_relu(self.spread(x), LEAK).chunk(4, 3)
        query, key = self.query_key(x.mean(2)).chunk(2, 2)
        attention = (query @ key.mT / query.shape[2] ** 0.5).softmax(-1)
        attended = (attention @ attended.flatten(2)).view_as(held)
        return torch.cat([self.short(short), self.long(long), attended, held], 3)


class MixBlock(nn.Module):
    def __init__(self, inputs: int, outputs: int, skeleton: Skeleton) -> None:
        super().__init__()
        self.spatial, self.temporal = SpatialMix(inputs, outputs, skeleton), TemporalMix(outputs)
        self.shortcut = ConvNorm(inputs, outputs) if inputs != outputs else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        # x: [batch, steps, joints, channels]
        x = leaky_relu(self.spatial(x) + self.shortcut(x), LEAK)
        return leaky_relu(self.temporal(x) + x, LEAK)


class MixFormer(Network):
    def __init__(self, architecture: Architecture, classes: int) -> None:
        super().__init__(architecture, classes)
        widths = architecture.widths
        self.blocks = nn.ModuleList(MixBlock(*pair, self.skeleton) for pair in pairwise((widths[0], *widths)))

    def through_blocks(self, x: Tensor) -> list[Tensor]:
        return [x := block(x) for block in self.blocks]
