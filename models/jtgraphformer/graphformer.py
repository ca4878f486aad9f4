"""JT-GraphFormer."""

from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from jtgraphformer import graph
from jtgraphformer.architecture import Architecture
from jtgraphformer.block import Block
from jtgraphformer.network import Network

_AUTHORS_NEARNESS_DIVISOR = 11


class JTGraphFormer(Network):
    nearness: Tensor

    def __init__(self, architecture: Architecture, classes: int) -> None:
        super().__init__(architecture, classes)
        skeleton, group_size, widths = self.skeleton, architecture.group_size, architecture.widths
        nodes = len(skeleton.joints) * group_size
        if architecture.authors_code:
            nearness = np.exp(-graph.hops_plus_frame_gap(skeleton, group_size)) / _AUTHORS_NEARNESS_DIVISOR
        else:
            nearness = np.exp(-graph.shortest_paths(skeleton, group_size))
        if not architecture.dijkstra:
            # The same total weight, so that the ablation removes the graph and not the scale.
            nearness = np.full_like(nearness, nearness.mean())
        self.register_buffer("nearness", torch.from_numpy(nearness).float(), persistent=False)
        self.nearness_bias = nn.Parameter(torch.zeros(nodes, nodes))
        self.blocks = nn.ModuleList(
            Block(*pair, nodes, architecture) for pair in pairwise((widths[0], *widths))
        )

    def through_blocks(self, x: Tensor) -> list[Tensor]:
        group_size = self.architecture.group_size
        x = graph.regroup(x, group_size)
        weights = self.nearness + self.nearness_bias  # W = exp(-D) + b, shared by all blocks
        return [graph.ungroup(x := block(x, weights), group_size) for block in self.blocks]
