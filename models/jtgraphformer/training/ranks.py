"""Training in several processes under torchrun. Without it there is one, of rank 0, and nothing to share."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, distributed, nn


def rank() -> int:
    return distributed.get_rank() if _joined() else 0


def processes_here() -> int:
    return int(os.environ.get("LOCAL_WORLD_SIZE", 1))


@contextmanager
def joining(device: torch.device) -> Iterator[None]:
    if "TORCHELASTIC_RUN_ID" not in os.environ:
        yield
        return
    if device.type == "cuda":
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
    distributed.init_process_group()
    try:
        yield
    finally:
        distributed.destroy_process_group()


def average(tensors: Iterable[Tensor]) -> None:
    """In place, over the processes."""
    if _joined():
        tensors = list(tensors)
        flat = torch.cat([tensor.flatten() for tensor in tensors])
        distributed.all_reduce(flat)
        for tensor, total in zip(tensors, flat.split([each.numel() for each in tensors]), strict=True):
            tensor.copy_(total.view(tensor.shape) / distributed.get_world_size())


def agree(module: nn.Module) -> None:
    """Each process gathers its own batch statistics. This gives all of them the same module."""
    average(tensor for tensor in module.state_dict().values() if tensor.is_floating_point())


def _joined() -> bool:
    return distributed.is_available() and distributed.is_initialized()
