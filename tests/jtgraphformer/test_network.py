import copy

import numpy as np
import pytest
import torch

from jtgraphformer import graph
from jtgraphformer.architecture import PRESETS
from jtgraphformer.checkpoint import Model
from jtgraphformer.families import build_network
from jtgraphformer.network import pool_joints
from jtgraphformer.skeletons import BODY, SKELETONS
from jtgraphformer.spec import BUILT_IN_MODEL


@pytest.fixture(params=PRESETS)
def network_and_input(request):
    torch.manual_seed(0)
    sizes = PRESETS[request.param]
    x = torch.randn(2, 16, len(SKELETONS[sizes.skeleton].joints), sizes.input_channels)
    network = build_network(sizes, 5)
    torch.nn.init.normal_(network.head.matrices, std=0.1)
    return network, x


def test_every_parameter_takes_part(network_and_input):
    network, x = network_and_input
    logits = network(x)
    logits.sum().backward()
    assert logits.shape == (2, 16, 5)
    assert [name for name, p in network.named_parameters() if p.grad is None or not p.grad.any()] == []


@torch.no_grad()
def test_folding_and_batching_change_no_answer(network_and_input):
    network, x = network_and_input
    network(x)  # Moves the norms' statistics away from 0 and 1.
    expected = network.eval()(x)
    torch.testing.assert_close(copy.deepcopy(network).fold()(x[:1]), expected[:1], rtol=1e-3, atol=1e-4)


@torch.no_grad()
def test_features_are_the_joints_mean(network_and_input):
    network, x = network_and_input
    torch.testing.assert_close(network.eval().features(x), pool_joints(network.joint_features(x)))


def test_the_paper_preset_has_the_published_size():
    network = build_network(PRESETS["paper"], 10)
    assert sum(parameter.numel() for parameter in network.parameters()) == pytest.approx(6.98e6, rel=0.02)


def test_the_shipped_model_is_small_and_weighs_by_dijkstra_distance():
    model = Model.load()
    assert BUILT_IN_MODEL.stat().st_size < 5e6
    assert len(model.spec.actions) == 19
    assert np.allclose(model.network.nearness, np.exp(-graph.shortest_paths(BODY, 4)))
