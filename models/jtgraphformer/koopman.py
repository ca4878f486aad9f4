"""The Koopman head: each class is a linear dynamical system, scored by how well it predicts."""

import torch
from torch import Tensor, nn


class KoopmanHead(nn.Module):
    """The logit of class c at step t is -scale·‖K_c·h_t - h_{t+1}‖.

    The paper's score for a clip is the mean of these over t. Kept apart, they also say when.
    """

    def __init__(self, classes: int, channels: int) -> None:
        super().__init__()
        self.matrices = nn.Parameter(torch.eye(channels).repeat(classes, 1, 1))
        self.log_scale = nn.Parameter(torch.zeros(()))

    def forward(self, h: Tensor) -> Tensor:
        # h: [batch, steps, channels] -> [batch, steps - 1, classes]
        # Logits are small differences between large norms, which half precision would blur.
        with torch.autocast(h.device.type, enabled=False):
            return step_logits(self.matrices, self.log_scale.exp(), h.float())

    @torch.no_grad()
    def fit(self, h: Tensor, weights: Tensor, ridge: float) -> None:
        """Set every K_c by DMD. `weights` [batch, steps - 1, classes] says whose each step is."""
        now, following = h[:, :-1].flatten(0, 1), h[:, 1:].flatten(0, 1)
        for matrix, share in zip(self.matrices, weights.flatten(0, 1).T, strict=True):
            own = share > 0
            root = share[own, None].sqrt()
            matrix.copy_(dmd(now[own] * root, following[own] * root, ridge) if own.any() else 0 * matrix)


def step_logits(matrices: Tensor, scale: Tensor, h: Tensor) -> Tensor:
    predicted = (h[:, :-1] @ matrices.flatten(0, 1).T).unflatten(2, matrices.shape[:2])
    return -scale * torch.linalg.vector_norm(predicted - h[:, 1:, None], dim=3)


def dmd(now: Tensor, following: Tensor, ridge: float) -> Tensor:
    """The K that minimises Σ‖K·now - following‖² + λ‖K‖², for pairs given as rows.

    λ is `ridge` times the mean eigenvalue of the Gram matrix, so it depends on neither the number of
    pairs nor their scale. Without a strong ridge every K is near the identity, and tells no classes apart.
    """
    x, y = now.cpu().double(), following.cpu().double()
    gram = x.T @ x
    penalty = ridge * gram.diagonal().mean() * torch.eye(len(gram), dtype=gram.dtype)
    return torch.linalg.solve(gram + penalty, x.T @ y).T.to(now)
