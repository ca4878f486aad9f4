"""Choosing the torch device."""

import torch

from jointwise.errors import JointwiseError
from jointwise.recognition.settings import Device


def choose_device(wanted: Device) -> torch.device:
    if wanted == Device.AUTO:
        wanted = next(filter(_is_available, (Device.CUDA, Device.MPS, Device.CPU)))
    elif not _is_available(wanted):
        raise JointwiseError(
            f"torch cannot use {wanted.upper()} on this machine. Use --device cpu, "
            "or run `jointwise doctor` to see why."
        )
    return torch.device(str(wanted))


def _is_available(device: Device) -> bool:
    if device == Device.CUDA:
        return torch.cuda.is_available()
    return device == Device.CPU or torch.backends.mps.is_available()
