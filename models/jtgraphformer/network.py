"""What every network shares: the embedding before its blocks, and the head after them."""

from typing import Self

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from jtgraphformer.architecture import Architecture
from jtgraphformer.block import LEAK, ConvNorm
from jtgraphformer.koopman import KoopmanHead
from jtgraphformer.skeletons import SKELETONS


class Network(nn.Module):
    def __init__(self, architecture: Architecture, classes: int) -> None:
        super().__init__()
        self.architecture, self.skeleton = architecture, SKELETONS[architecture.skeleton]
        widths, packed = architecture.widths, architecture.frames_per_node
        maps = len(self.skeleton.joints) if architecture.embedding_per_joint else 1
        inputs = architecture.input_channels * packed
        self.embedding = nn.Parameter(torch.randn(maps, inputs, widths[0]) / inputs**0.5)
        self.embedding_bias = nn.Parameter(torch.zeros(maps, widths[0]))
        self.stem = ConvNorm(widths[0], widths[0])
        self.unpack = nn.Linear(widths[-1], packed * widths[-1]) if packed > 1 else nn.Identity()
        self.head: nn.Module = (
            nn.Linear(widths[-1], classes) if architecture.linear_head else KoopmanHead(classes, widths[-1])
        )

    @property
    def device(self) -> torch.device:
        return self.embedding.device

    def through_blocks(self, x: Tensor) -> list[Tensor]:
        """Each block's output. Like `x`, they are [batch, steps, joints, channels]."""
        raise NotImplementedError

    def depths(self, x: Tensor) -> list[Tensor]:
        """[batch, frames, bodies·joints, input_channels] -> [batch, steps, bodies·joints, width] a block."""
        bodies, packed = self.architecture.bodies, self.architecture.frames_per_node
        x = x.unflatten(2, (bodies, -1)).transpose(1, 2).flatten(0, 1)
        x = x.unflatten(1, (-1, packed)).transpose(2, 3).flatten(3)
        x = torch.einsum("btvc,vcd->btvd", x, self.embedding.expand(x.shape[2], -1, -1))
        x = self.stem(leaky_relu(x + self.embedding_bias.to(x.dtype), LEAK).contiguous())
        return [y.unflatten(0, (-1, bodies)).transpose(1, 2).flatten(2, 3) for y in self.through_blocks(x)]

    def joint_features(self, x: Tensor) -> Tensor:
        # x: [batch, frames, joints, input_channels] -> [batch, frames, joints, widths[-1]]
        return self.by_frame(self.depths(x)[-1])

    def features(self, x: Tensor) -> Tensor:
        return self.pooled(self.depths(x)[-1])

    def pooled(self, deepest: Tensor) -> Tensor:
        """[batch, frames, channels]"""
        # Unpacking is linear, so it can wait until there is less to unpack.
        return self.by_frame(pool_joints(deepest)[:, :, None])[:, :, 0].float()

    def by_frame(self, x: Tensor) -> Tensor:
        return (
            self.unpack(x).unflatten(3, (self.architecture.frames_per_node, -1)).transpose(2, 3).flatten(1, 2)
        )

    def frame_logits(self, features: Tensor) -> Tensor:
        """[batch, frames, classes]: each frame has the step that led to it, and the first the next one's."""
        steps = self.head(features)
        return steps if self.architecture.linear_head else torch.cat([steps[:, :1], steps], dim=1)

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
