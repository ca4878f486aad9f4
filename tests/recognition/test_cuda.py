import numpy as np
import pytest
import torch

from jointwise.recognition.classifier import Classifier
from jointwise.recognition.evidence import joint_evidence
from jointwise.recognition.settings import Device
from jtgraphformer.training.bank import Bank
from jtgraphformer.training.batches import filmed_windows
from jtgraphformer.training.synthetic.catalogue import synthetic_takes

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")


def filmed(count):
    random = np.random.default_rng(count)
    takes = synthetic_takes(random, 1)
    return filmed_windows(Bank(takes, 3, sorted({take.kind for take in takes})), count, 32, random).points


def test_cuda_and_the_cpu_agree_at_any_batch_size():
    cpu, cuda = Classifier(device=Device.CPU), Classifier(device=Device.CUDA)
    for count in (1, 4, 3, 300, 1):
        windows = filmed(count)
        assert np.abs(cuda.probabilities(windows) - cpu.probabilities(windows)).max() < 0.05


def test_cuda_and_the_cpu_give_the_same_evidence():
    cpu, cuda = (
        joint_evidence(Classifier(device=each), filmed(1), ["wave"]) for each in (Device.CPU, Device.CUDA)
    )
    assert cuda == pytest.approx(cpu, abs=0.02)
