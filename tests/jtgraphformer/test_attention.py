"""Each equation against plain loops over its indices."""

import math
from itertools import product

import pytest
import torch

from jtgraphformer.attention import DijkstraAttention
from jtgraphformer.block import ConvNorm
from jtgraphformer.position import sinusoids

GROUPS, NODES, CHANNELS, KEYS, HEADS = 2, 3, 4, 3, 2


def test_positions_are_the_usual_sines_and_cosines():
    expected = [[math.sin(p), math.cos(p), math.sin(p / 100), math.cos(p / 100)] for p in range(3)]
    torch.testing.assert_close(sinusoids(3, 4), torch.tensor(expected))


@pytest.mark.parametrize("authors_code", [False, True])
@torch.no_grad()
def test_attention_follows_its_equation(authors_code):
    torch.manual_seed(0)
    attention = DijkstraAttention(CHANNELS, KEYS, HEADS, NODES, authors_code)
    attention.alpha.uniform_(0.5, 2)
    attention.learned.normal_()
    x, weights = torch.randn(GROUPS, NODES, CHANNELS), torch.rand(NODES, NODES)
    projected = attention.query_key(x + sinusoids(NODES, CHANNELS))
    query, key = projected.reshape(GROUPS, NODES, 2, HEADS, KEYS).unbind(2)
    width = CHANNELS if authors_code else CHANNELS // HEADS
    expected = torch.zeros(GROUPS, NODES, HEADS, width)
    for head, i, j in product(range(HEADS), range(NODES), range(NODES)):
        dot = sum(query[g, i, head, c] * key[g, j, head, c] for g in range(GROUPS) for c in range(KEYS))
        alpha, d = attention.alpha[head].item(), GROUPS * KEYS
        likeness = math.tanh(dot / d) * alpha if authors_code else math.tanh(dot / math.sqrt(d) * alpha)
        value = x[:, j] if authors_code else attention.value(x[:, j])[:, head * width : (head + 1) * width]
        expected[:, i, head] += (likeness * weights[i, j] + attention.learned[head, i, j]) * value
    torch.testing.assert_close(attention(x[None], weights)[0], expected.flatten(2))


@torch.no_grad()
def test_the_temporal_convolution_mixes_neighbouring_groups_of_one_node():
    layer = ConvNorm(1, 1, (3, 1)).eval()
    layer.conv.weight.copy_(torch.tensor([1.0, 10, 100]).reshape(1, 1, 3, 1))
    x = torch.tensor([[1.0, 0], [2, 0], [3, 1]])[None, ..., None]
    expected = torch.tensor([[210.0, 0], [321, 100], [32, 10]])
    torch.testing.assert_close(layer(x)[0, ..., 0], expected, rtol=1e-4, atol=0)
