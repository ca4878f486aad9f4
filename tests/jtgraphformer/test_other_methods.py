import numpy as np
import pytest
import torch

from jtgraphformer.block import shifted
from jtgraphformer.rivals.skateformer import PartitionAttention
from jtgraphformer.skeletons import BODY, KINECT_V1, SKELETONS
from jtgraphformer.training.masking import random_mask, rebuilding_loss
from jtgraphformer.training.refinement import Refinement


@pytest.mark.parametrize("skeleton", SKELETONS.values())
def test_the_parts_hold_every_joint(skeleton):
    assert set(np.ravel(skeleton.parts)) == set(range(len(skeleton.joints)))


@pytest.mark.parametrize(("near_joints", "joints"), [(True, [4, 5, 6, 7]), (False, [1, 5, 9, 13, 17])])
@pytest.mark.parametrize(("near_frames", "frames"), [(True, [4, 5, 6, 7]), (False, [2, 6, 10])])
def test_a_partition_attends_only_within_itself(near_joints, joints, near_frames, frames):
    x = torch.randn(1, 12, 20, 6, requires_grad=True)
    PartitionAttention(KINECT_V1, 4, near_joints, near_frames)(x)[0, 6, 5].sum().backward()
    assert x.grad[0].any(2).nonzero().tolist() == [[frame, joint] for frame in frames for joint in joints]


def test_the_shift_moves_an_eighth_each_way():
    x = torch.tensor([1.0, 2.0, 3.0])[None, :, None, None].expand(1, 3, 1, 8)
    assert shifted(x)[0, :, 0].T.tolist() == [[0, 1, 2], [2, 3, 0], *[[1, 2, 3]] * 6]


def test_only_masked_joints_count_and_twins_are_masked_together():
    inputs = torch.randn(6, 8, 13, 4)
    mask = random_mask(BODY, inputs.shape, np.random.default_rng(0))
    assert mask.sum((1, 2)).tolist() == [4 * 6] * 6
    assert torch.equal(mask, mask[:, :, BODY.mirror])
    wrong_where_masked = torch.where(mask[..., None], -inputs, inputs)
    assert rebuilding_loss(wrong_where_masked, inputs, mask) == pytest.approx(4)
    assert rebuilding_loss(-wrong_where_masked, inputs, mask) == pytest.approx(0, abs=1e-6)


def test_refinement_pulls_a_missed_sample_toward_its_prototype():
    torch.manual_seed(0)
    refinement, labels = Refinement(8, 2), torch.tensor([0, 1, 0])
    x, probabilities = torch.randn(3, 8), torch.tensor([[0.9, 0.1], [0.1, 0.9], [0.2, 0.8]])
    x[2] = x[1] + 0.3 * x[0]

    def likeness():
        return torch.cosine_similarity(refinement.project(x[2]), refinement.prototypes, 1)

    for _ in range(60):
        refinement(x.requires_grad_(), labels, probabilities).backward()
        x = (x - 0.2 * x.grad * torch.tensor([[0], [0], [1]])).detach()
    assert likeness()[0] > likeness()[1]
