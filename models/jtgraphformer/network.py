"""JT-GraphFormer."""

from itertools import pairwise
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from jtgraphformer import graph
from jtgraphformer.architecture import Architecture
from jtgraphformer.block import LEAK, Block, ConvNorm
from jtgraphformer.koopman import KoopmanHead
from jtgraphformer.skeletons import SKELETONS

_AUTHORS_NEARNESS_DIVISOR = 11


class JTGraphFormer(nn.Module):
    nearness: Tensor

    def __init__(self, architecture: Architecture, classes: int) -> None:
        super().__init__()
        self.architecture = architecture
        skeleton, group_size = SKELETONS[architecture.skeleton], architecture.group_size
        joints, widths = len(skeleton.joints), architecture.widths
        nodes = joints * group_size

        packed = architecture.frames_per_node
        maps = joints if architecture.embedding_per_joint else 1
        inputs = architecture.input_channels * packed
        self.embedding = nn.Parameter(torch.randn(maps, inputs, widths[0]) / inputs**0.5)
        self.embedding_bias = nn.Parameter(torch.zeros(maps, widths[0]))
        self.stem = ConvNorm(widths[0], widths[0])

        if architecture.authors_code:
            nearness = np.exp(-graph.hops_plus_frame_gap(skeleton, group_size)) / _AUTHORS_NEARNESS_DIVISOR
        else:
            nearness = np.exp(-graph.shortest_paths(skeleton, group_size))
        self.register_buffer("nearness", torch.from_numpy(nearness).float(), persistent=False)
        self.nearness_bias = nn.Parameter(torch.zeros(nodes, nodes))
        self.blocks = nn.ModuleList(
            Block(*pair, nodes, architecture) for pair in pairwise((widths[0], *widths))
        )
        self.unpack = nn.Linear(widths[-1], packed * widths[-1]) if packed > 1 else nn.Identity()
        self.head = KoopmanHead(classes, widths[-1])

    def joint_features(self, x: Tensor) -> Tensor:
        # x: [batch, frames, joints, input_channels] -> [batch, frames, joints, widths[-1]]
        return self._by_frame(self._encode(x))

    def features(self, x: Tensor) -> Tensor:
        """[batch, frames, channels]: pooled over the joints."""
        # Unpacking is linear, so it can wait until there is less to unpack.
        return self._by_frame(pool_joints(self._encode(x))[:, :, None])[:, :, 0].float()

    def _encode(self, x: Tensor) -> Tensor:
        x = x.unflatten(1, (-1, self.architecture.frames_per_node)).transpose(2, 3).flatten(3)
        x = torch.einsum("btvc,vcd->btvd", x, self.embedding.expand(x.shape[2], -1, -1))
        x = leaky_relu(x + self.embedding_bias.to(x.dtype), LEAK).contiguous()
        x = self.stem(graph.regroup(x, self.architecture.group_size))
        weights = self.nearness + self.nearness_bias  # W = exp(-D) + b, shared by all blocks
        for block in self.blocks:
            x = block(x, weights)
        return graph.ungroup(x, self.architecture.group_size)

    def _by_frame(self, x: Tensor) -> Tensor:
        return (
            self.unpack(x).unflatten(3, (self.architecture.frames_per_node, -1)).transpose(2, 3).flatten(1, 2)
        )

    def frame_logits(self, features: Tensor) -> Tensor:
        """[batch, frames, classes]: each frame has the step that led to it, and the first the next one's."""
        steps = self.head(features)
        return torch.cat([steps[:, :1], steps], dim=1)

    def clip_logits(self, features: Tensor) -> Tensor:
        """[batch, classes]: the paper's score."""
        return self.head(features).mean(1)

    def forward(self, x: Tensor) -> Tensor:
        return self.frame_logits(self.features(x))

    def fold(self) -> Self:
        """Make it ready for inference, for good: it can no longer be trained or saved."""
        for module in list(self.eval().modules()):
            if isinstance(module, ConvNorm):
                module.fold()
        return self.requires_grad_(False)


def pool_joints(joint_features: Tensor) -> Tensor:
    # Summing first keeps the division, and its gradient, off the large tensor.
    return joint_features.sum(2).float() / joint_features.shape[2]
