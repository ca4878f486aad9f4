"""Spatio-temporal Dijkstra attention."""

import math

import torch
from torch import Tensor, nn

from jtgraphformer.position import sinusoids


class DijkstraAttention(nn.Module):
    """scores = tanh(Q·Kᵀ / √d · α) ⊙ W + M, with no softmax. M is a learned matrix a head.

    With `authors_code`: scores = tanh(Q·Kᵀ / d) · α ⊙ W + M, and every head mixes the input itself.
    """

    position: Tensor

    def __init__(self, channels: int, key_channels: int, heads: int, nodes: int, authors_code: bool) -> None:
        super().__init__()
        self.heads = heads
        self.authors_code = authors_code
        self.output_channels = heads * channels if authors_code else channels
        self.query_key = nn.Linear(channels, 2 * heads * key_channels)
        self.value = None if authors_code else nn.Linear(channels, channels)
        self.alpha = nn.Parameter(torch.ones(heads, 1, 1))
        self.learned = nn.Parameter(torch.full((heads, nodes, nodes), 1 / nodes))
        self.register_buffer("position", sinusoids(nodes, channels), persistent=False)

    def scores(self, x: Tensor, weights: Tensor) -> Tensor:
        # x: [batch, groups, nodes, channels]; weights: [nodes, nodes] -> [batch, heads, nodes, nodes]
        query_key = _by_head(self.query_key(x + self.position.to(x.dtype)), 2 * self.heads)
        query, key = query_key.chunk(2, dim=1)
        # The groups are folded into the last axis, so the product sums over them and d counts them.
        products, d = query @ key.mT, query.shape[-1]
        if self.authors_code:
            return torch.tanh(products / d) * self.alpha * weights + self.learned
        return torch.tanh(products * (self.alpha / math.sqrt(d))) * weights + self.learned

    def forward(self, x: Tensor, weights: Tensor) -> Tensor:
        # x: [batch, groups, nodes, channels] -> [batch, groups, nodes, output_channels]
        values = _by_head(x, 1) if self.value is None else _by_head(self.value(x), self.heads)
        mixed = self.scores(x, weights) @ values
        return mixed.unflatten(3, (x.shape[1], -1)).permute(0, 3, 2, 1, 4).flatten(3)


def _by_head(x: Tensor, heads: int) -> Tensor:
    """[batch, groups, nodes, heads·c] -> [batch, heads, nodes, groups·c]"""
    return x.unflatten(3, (heads, -1)).permute(0, 3, 2, 1, 4).flatten(3)
