"""Replaying the network as a CUDA graph: it is so small that launching its kernels is the main cost."""

import torch
from torch import Tensor, nn


class GraphedNetwork:
    """Runs in half precision. A graph has fixed shapes, so batches are padded to a power of two."""

    def __init__(self, network: nn.Module) -> None:
        self._network = network
        self._graphs: dict[tuple[int, ...], tuple[torch.cuda.CUDAGraph, Tensor, Tensor]] = {}

    def __call__(self, x: Tensor) -> Tensor:
        shape = (1 << (len(x) - 1).bit_length(), *x.shape[1:])
        if shape not in self._graphs:
            self._graphs[shape] = self._capture(shape)
        graph, inputs, outputs = self._graphs[shape]
        inputs[: len(x)].copy_(x)
        graph.replay()
        return outputs[: len(x)].clone()

    def _capture(self, shape: tuple[int, ...]) -> tuple[torch.cuda.CUDAGraph, Tensor, Tensor]:
        inputs, graph = torch.zeros(shape, device="cuda"), torch.cuda.CUDAGraph()
        # Autocast's weight cache would be freed under the graph.
        with torch.autocast("cuda", torch.float16, cache_enabled=False):
            # torch asks for a warm-up on a side stream before a capture.
            side = torch.cuda.Stream()
            side.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(side):
                for _ in range(3):
                    self._network(inputs)
            torch.cuda.current_stream().wait_stream(side)
            with torch.cuda.graph(graph, capture_error_mode="thread_local"):
                outputs = self._network(inputs)
        return graph, inputs, outputs
