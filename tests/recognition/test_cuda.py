import numpy as np
import pytest
import torch

from jointwise.recognition.classifier import Classifier
from jointwise.recognition.evidence import joint_evidence
from jointwise.recognition.settings import Device
from stick_figures import STANDING

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")


def wandering(count):
    drift = np.random.default_rng(count).normal(0, 0.01, (count, 32, 13, 2)).cumsum(1)
    return np.concatenate([STANDING + drift, np.ones((count, 32, 13, 1))], -1, dtype=np.float32)


def test_cuda_and_the_cpu_agree_at_any_batch_size():
    cpu, cuda = Classifier(device=Device.CPU), Classifier(device=Device.CUDA)
    for count in (1, 4, 3, 300, 1):
        windows = wandering(count)
        assert np.abs(cuda.probabilities(windows) - cpu.probabilities(windows)).max() < 0.05


def test_cuda_and_the_cpu_give_the_same_evidence():
    cpu, cuda = (
        joint_evidence(Classifier(device=each), wandering(1), ["wave"]) for each in (Device.CPU, Device.CUDA)
    )
    assert cuda == pytest.approx(cpu, abs=0.02)
