"""The blocks' forward and backward passes. On CUDA they are replayed as graphs, since launching their many
small kernels costs far more than running them.
"""

import torch
from torch import Tensor, nn

from jtgraphformer.network import Network
from jtgraphformer.training.loop import mixed_precision


class _Blocks(nn.Module):
    def __init__(self, network: Network, every_depth: bool) -> None:
        super().__init__()
        self.network, self._first = network, 0 if every_depth else -1

    def forward(self, x: Tensor) -> tuple[Tensor, ...]:
        with mixed_precision(x.device):
            return tuple(self.network.depths(x)[self._first :])


class ReplayedBody:
    """Every batch must have the shape of `sample`. It gives each block's output, or only the last."""

    def __init__(self, network: Network, sample: Tensor, every_depth: bool) -> None:
        self._blocks = _Blocks(network, every_depth).train()
        if sample.is_cuda:
            torch.cuda.make_graphed_callables(self._blocks, (sample,), allow_unused_input=True)

    def __call__(self, x: Tensor) -> list[Tensor]:
        if not self._blocks.network.training:
            self._blocks.train()
        return list(self._blocks(x))
