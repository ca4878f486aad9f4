"""SkateFormer (Do and Kim 2024): attention among near or distant joints, in near or distant frames."""

from itertools import pairwise, product

import torch
from torch import Tensor, nn

from jtgraphformer.architecture import Architecture
from jtgraphformer.block import ConvNorm
from jtgraphformer.graph import bone_adjacency
from jtgraphformer.network import Network
from jtgraphformer.position import sinusoids
from jtgraphformer.skeletons import Skeleton


class PartitionAttention(nn.Module):
    """Near joints are those of one part, and distant ones hold the same place in each part.

    Near frames are `span` in a row, and distant ones are `span` apart.
    """

    table: Tensor
    places: Tensor

    def __init__(self, skeleton: Skeleton, span: int, near_joints: bool, near_frames: bool) -> None:
        super().__init__()
        self._span, self._near_frames = span, near_frames
        table = torch.tensor(skeleton.parts) if near_joints else torch.tensor(skeleton.parts).T
        places = [table.flatten().tolist().index(joint) for joint in range(len(skeleton.joints))]
        self.register_buffer("table", table.contiguous(), persistent=False)
        self.register_buffer("places", torch.tensor(places), persistent=False)
        self.joint_bias = nn.Parameter(torch.zeros(table.shape[1], table.shape[1]))
        self.gap_bias = nn.Parameter(torch.zeros(2 * span + 1))

    def forward(self, x: Tensor) -> Tensor:
        # x: [batch, steps, joints, 3·channels] of Q, K and V -> [batch, steps, joints, channels]
        x = x.index_select(2, self.table.flatten()).unflatten(2, self.table.shape)
        x = x.unflatten(1, (-1, self._span))
        x = (x if self._near_frames else x.transpose(1, 2)).transpose(2, 3)
        frames, joints = x.shape[3:5]
        query, key, value = x.flatten(3, 4).chunk(3, -1)
        order = torch.arange(frames, device=x.device)
        gaps = (order[:, None] - order).clamp(-self._span, self._span) + self._span
        in_time = self.gap_bias.index_select(0, gaps.flatten()).view(frames, 1, frames, 1)
        bias = (in_time + self.joint_bias[:, None]).reshape(frames * joints, -1)
        scores = query @ key.mT / query.shape[-1] ** 0.5 + bias.to(x.dtype)
        x = (scores.softmax(-1) @ value).unflatten(3, (frames, joints)).transpose(2, 3)
        x = x if self._near_frames else x.transpose(1, 2)
        return x.flatten(3, 4).flatten(1, 2).index_select(2, self.places)


class SkateBlock(nn.Module):
    """Two quarters of the channels are convolved, over joints and over time. Each partition has an eighth."""

    def __init__(self, inputs: int, width: int, skeleton: Skeleton, span: int) -> None:
        super().__init__()
        self._shares = [width // 4] * 2 + [3 * width // 8] * 4
        self.widen = ConvNorm(inputs, width) if inputs != width else nn.Identity()
        self.spread = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, sum(self._shares)))
        bones = torch.from_numpy(bone_adjacency(skeleton)).float()
        self.adjacency = nn.Parameter(bones / bones.sum(1, keepdim=True))
        self.over_time = ConvNorm(width // 4, width // 4, (7, 1))
        self.partitions = nn.ModuleList(
            PartitionAttention(skeleton, span, *near) for near in product((True, False), repeat=2)
        )
        self.join = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, width)
        )

    def forward(self, x: Tensor) -> Tensor:
        x = self.widen(x)
        spatial, temporal, *attended = self.spread(x).split(self._shares, 3)
        mixed = [self.adjacency @ spatial, self.over_time(temporal)]
        mixed += [partition(own) for partition, own in zip(self.partitions, attended, strict=True)]
        x = x + self.join(torch.cat(mixed, 3))
        return x + self.feed_forward(x)


class SkateFormer(Network):
    def __init__(self, architecture: Architecture, classes: int) -> None:
        super().__init__(architecture, classes)
        widths = architecture.widths
        self.joint_position = nn.Parameter(0.1 * torch.randn(len(self.skeleton.joints), widths[0]))
        self.blocks = nn.ModuleList(
            SkateBlock(*pair, self.skeleton, architecture.group_size)
            for pair in pairwise((widths[0], *widths))
        )

    def through_blocks(self, x: Tensor) -> list[Tensor]:
        with x.device:
            x = x + (sinusoids(x.shape[1], x.shape[3])[:, None] * self.joint_position).to(x.dtype)
        return [x := block(x) for block in self.blocks]
