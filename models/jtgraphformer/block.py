"""One block: attention, a feed-forward layer, then a convolution across the groups."""

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu, pad
from torch.nn.utils import fuse_conv_bn_eval

from jtgraphformer.architecture import Architecture
from jtgraphformer.attention import DijkstraAttention

LEAK = 0.1


class ConvNorm(nn.Module):
    """A convolution over (groups, nodes) and its batch norm, on channels-last tensors."""

    def __init__(self, inputs: int, outputs: int, kernel: tuple[int, int] = (1, 1)) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, kernel, padding=(kernel[0] // 2, kernel[1] // 2), bias=False)
        self.norm: nn.Module = nn.BatchNorm2d(outputs)

    def forward(self, x: Tensor) -> Tensor:
        # x: [batch, groups, nodes, channels]
        return self.norm(self.conv(x.permute(0, 3, 1, 2))).permute(0, 2, 3, 1)

    def fold(self) -> None:
        """Merge the norm into the convolution, for inference only."""
        if isinstance(self.norm, nn.BatchNorm2d):
            self.conv, self.norm = fuse_conv_bn_eval(self.conv, self.norm), nn.Identity()


class Block(nn.Module):
    def __init__(self, inputs: int, outputs: int, nodes: int, architecture: Architecture) -> None:
        super().__init__()
        self.attention = DijkstraAttention(
            inputs, outputs // 4, architecture.heads, nodes, architecture.authors_code
        )
        self.join_heads = ConvNorm(self.attention.output_channels, outputs, (1, architecture.node_kernel))
        self.feed_forward = ConvNorm(outputs, outputs)
        kernel = (architecture.group_kernel, 1)
        self.across_groups = None if architecture.temporal_shift else ConvNorm(outputs, outputs, kernel)
        self.shortcut = ConvNorm(inputs, outputs) if inputs != outputs else nn.Identity()

    def forward(self, x: Tensor, weights: Tensor) -> Tensor:
        # x: [batch, groups, nodes, channels]; weights: [nodes, nodes]
        shortcut = self.shortcut(x)
        x = leaky_relu(self.join_heads(self.attention(x, weights)) + shortcut, LEAK)
        if self.across_groups is None:
            return leaky_relu(self.feed_forward(shifted(x)) + shortcut, LEAK)
        x = leaky_relu(self.feed_forward(x) + shortcut, LEAK)
        return leaky_relu(self.across_groups(x) + x, LEAK)


def shifted(x: Tensor) -> Tensor:
    """Temporal shift (Lin et al. 2019): an eighth of the channels come from the group before, and an eighth
    from the one after.
    """
    eighth = x.shape[3] // 8
    padded = pad(x[..., : 2 * eighth], (0, 0, 0, 0, 1, 1))
    return torch.cat([padded[:, :-2, :, :eighth], padded[:, 2:, :, eighth:], x[..., 2 * eighth :]], 3)
