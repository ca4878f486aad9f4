import numpy as np
import torch

from jtgraphformer import graph
from jtgraphformer.skeletons import BODY, Skeleton

CHAIN = Skeleton(("a", "b", "c"), ((0, 1), (1, 2)))


def test_regrouping_puts_joint_v_of_frame_n_at_node_n_times_v_plus_v():
    frames = (10 * torch.arange(4)[:, None] + torch.arange(3))[None, ..., None]
    groups = graph.regroup(frames, 2)
    assert groups[0, ..., 0].tolist() == [[0, 1, 2, 10, 11, 12], [20, 21, 22, 30, 31, 32]]
    assert torch.equal(graph.ungroup(groups, 2), frames)


def test_only_neighbouring_frames_link_a_joint_to_itself():
    bones = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
    with_self = [[1, 1, 0], [1, 1, 1], [0, 1, 1]]
    rows = [[bones, with_self, bones], [with_self, bones, with_self], [bones, with_self, bones]]
    expected = np.block([[np.array(block) for block in row] for row in rows])
    assert np.array_equal(graph.trajectory_adjacency(CHAIN, 3), expected)


def test_distances_of_a_chain_over_three_frames():
    assert graph.shortest_paths(CHAIN, 3)[0].tolist() == [0, 1, 2, 1, 1, 2, 2, 1, 2]
    assert graph.hops_plus_frame_gap(CHAIN, 3)[0].tolist() == [0, 1, 2, 1, 2, 3, 2, 3, 4]


def test_distances_of_the_body_equal_floyd_and_warshalls():
    adjacency = graph.trajectory_adjacency(BODY, 4)
    distances = np.where(adjacency > 0, 1.0, np.inf)
    np.fill_diagonal(distances, 0)
    for via in range(len(distances)):
        distances = np.minimum(distances, distances[:, [via]] + distances[[via]])
    assert np.array_equal(graph.shortest_paths(BODY, 4), distances)
