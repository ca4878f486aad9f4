"""SkeletonMAE (Yan et al. 2023): pre-training that rebuilds masked parts of the body."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity

from jtgraphformer.skeletons import Skeleton


def random_mask(skeleton: Skeleton, shape: torch.Size, random: np.random.Generator) -> Tensor:
    """bool [batch, frames, joints]: both arms or both legs, for half of the window.

    One limb alone would be no task, since its twin's input says where it is.
    """
    count, frames, joints = shape[:3]
    pairs = (skeleton.parts[1] + skeleton.parts[2], skeleton.parts[3] + skeleton.parts[4])
    limbs = np.array([np.isin(np.arange(joints) % len(skeleton.joints), pair) for pair in pairs])
    since = np.arange(frames) - random.integers(frames // 2 + 1, size=(count, 1))
    during = (since >= 0) & (since < frames // 2)
    return torch.from_numpy(during[..., None] & limbs[random.integers(2, size=count), None])


def rebuilding_loss(rebuilt: Tensor, inputs: Tensor, mask: Tensor) -> Tensor:
    """The squared cosine error of the masked joints, which lets the easy ones count less."""
    errors = (1 - cosine_similarity(rebuilt.float(), inputs, dim=3)) ** 2
    return (errors * mask).sum() / mask.sum()
