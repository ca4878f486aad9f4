"""The joint trajectory graph: N frames of V joints as one graph of N·V nodes."""

import numpy as np
from scipy.sparse.csgraph import dijkstra
from torch import Tensor

from jtgraphformer.skeletons import Skeleton


def regroup(frames: Tensor, group_size: int) -> Tensor:
    """[B, T, V, C] -> [B, T/N, N·V, C]. Node n·V + v is joint v in the group's frame n."""
    return frames.unflatten(1, (-1, group_size)).flatten(2, 3)


def ungroup(groups: Tensor, group_size: int) -> Tensor:
    return groups.unflatten(2, (group_size, -1)).flatten(1, 2)


def bone_adjacency(skeleton: Skeleton) -> np.ndarray:
    adjacency = np.zeros((len(skeleton.joints),) * 2)
    adjacency[tuple(np.transpose(skeleton.bones))] = 1
    return adjacency + adjacency.T


def trajectory_adjacency(skeleton: Skeleton, group_size: int) -> np.ndarray:
    """An N×N grid of blocks: A everywhere, and A + I between neighbouring frames."""
    bones = bone_adjacency(skeleton)
    neighbours = np.eye(group_size, k=1) + np.eye(group_size, k=-1)
    return np.kron(np.ones((group_size, group_size)), bones) + np.kron(neighbours, np.eye(len(bones)))


def shortest_paths(skeleton: Skeleton, group_size: int) -> np.ndarray:
    """D, as the paper defines it."""
    return dijkstra(trajectory_adjacency(skeleton, group_size))


def hops_plus_frame_gap(skeleton: Skeleton, group_size: int) -> np.ndarray:
    """D, as the authors' code has it."""
    frames = np.arange(group_size).repeat(len(skeleton.joints))
    hops = np.tile(dijkstra(bone_adjacency(skeleton)), (group_size, group_size))
    return hops + np.abs(frames[:, None] - frames)
