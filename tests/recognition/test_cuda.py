import copy

import numpy as np
import pytest
import torch

from jointwise.recognition.classifier import Classifier
from jointwise.recognition.evidence import joint_evidence
from jointwise.recognition.settings import Device
from jtgraphformer.architecture import PRESETS
from jtgraphformer.families import build_network
from jtgraphformer.features import window_features
from jtgraphformer.training.bank import Bank
from jtgraphformer.training.batches import filmed_windows
from jtgraphformer.training.loop import mixed_precision
from jtgraphformer.training.replay import ReplayedBody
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


@pytest.mark.parametrize("preset", ["live", "skateformer", "mixformer"])
def test_a_replayed_graph_gives_the_gradients_of_a_plain_pass(preset):
    network = build_network(PRESETS[preset], 3).cuda()
    plain = copy.deepcopy(network)
    sample, x = (
        window_features(torch.from_numpy(filmed(17))[rows].cuda()) for rows in (slice(8), slice(8, 16))
    )
    ReplayedBody(network, sample, every_depth=False)(x)[-1].float().square().mean().backward()
    with mixed_precision(x.device):
        deepest = plain.depths(x)[-1]
    deepest.float().square().mean().backward()
    assert torch.cosine_similarity(network.embedding.grad.flatten(), plain.embedding.grad.flatten(), 0) > 0.99
