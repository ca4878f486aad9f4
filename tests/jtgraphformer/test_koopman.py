import math

import torch

from jtgraphformer.koopman import KoopmanHead, dmd


def turn(angle):
    return torch.tensor([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


def orbit(angle, start=(1.0, 0.0)):
    return torch.stack([turn(step * angle) @ torch.tensor(start) for step in range(12)])


@torch.no_grad()
def test_a_logit_is_minus_the_error_of_the_prediction():
    head = KoopmanHead(2, 2)
    head.matrices[1] = torch.tensor([[0.0, 2], [1, 0]])
    # The identity predicts (1, 2) and the other (4, 1), where (4, 6) follows.
    assert head(torch.tensor([[[1.0, 2], [4, 6]]])).tolist() == [[[-5, -5]]]
    assert head(torch.tensor([[[1.0, 2], [4, 1]]]))[0, 0, 1] == 0


def test_dmd_recovers_a_linear_system():
    steps = orbit(0.4)
    torch.testing.assert_close(dmd(steps[:-1], steps[1:], ridge=0), turn(0.4))


def test_the_ridge_shrinks_as_worked_out_by_hand():
    # The Gram matrix is 1 + 4 and λ = 0.2 · 5, so K = (1·2 + 2·4) / 6.
    fitted = dmd(torch.tensor([[1.0], [2]]), torch.tensor([[2.0], [4]]), ridge=0.2)
    torch.testing.assert_close(fitted, torch.tensor([[10 / 6]]))


def test_a_fitted_head_tells_two_systems_apart_from_new_starts():
    head, owners = KoopmanHead(2, 2), torch.eye(2)[:, None].expand(-1, 11, -1)
    head.fit(torch.stack([orbit(0.3), orbit(-0.5)]), owners, ridge=0.01)
    logits = head(torch.stack([orbit(-0.5, (0.2, 2.0)), orbit(0.3, (-1.0, 1.0))]))
    assert logits.mean(1).argmax(1).tolist() == [1, 0]
