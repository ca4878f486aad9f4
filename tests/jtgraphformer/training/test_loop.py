import pytest
import torch

from jtgraphformer.training.loop import Schedule, optimise


def fitted(checkpoint=None, on_progress=None, left_out_loss=None):
    torch.manual_seed(0)
    layer = torch.nn.Linear(3, 1)

    def loss_at(step):
        x = torch.randn(16, 3, generator=torch.Generator().manual_seed(step))
        return (layer(x) - x.sum(1, keepdim=True)).square().mean()

    check = left_out_loss and (lambda: left_out_loss(layer))
    optimise("test", layer, loss_at, check, Schedule(100, 0.1, 0, 20, 3), checkpoint, on_progress)
    return layer.weight.detach()


def test_a_stopped_run_goes_on_to_the_same_weights(tmp_path):
    def stop(progress):
        if progress.step == 33:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fitted(tmp_path / "state", stop)
    steps = []
    resumed = fitted(tmp_path / "state", lambda progress: steps.append(progress.step))
    assert steps[0] == 31
    assert torch.equal(resumed, fitted())
    assert torch.allclose(resumed, torch.ones(3), atol=0.05)


def test_a_damaged_checkpoint_starts_again(tmp_path):
    (tmp_path / "state").write_bytes(b"not a checkpoint")
    assert torch.equal(fitted(tmp_path / "state"), fitted())


def test_it_stops_early_and_keeps_the_best_weights():
    seen = []

    def worse_after_the_fourth(layer):
        seen.append(layer.weight.detach().clone())
        return abs(len(seen) - 4)

    assert torch.equal(fitted(left_out_loss=worse_after_the_fourth), seen[3])
    assert len(seen) == 12
