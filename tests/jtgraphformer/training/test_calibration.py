from dataclasses import replace

import pytest
import torch

from jtgraphformer.spec import Action
from jtgraphformer.training.calibration import calibrated
from jtgraphformer.training.recipes import BUILT_IN_SPEC

SPEC = replace(BUILT_IN_SPEC, actions=(Action("clear"), Action("noisy")))


def test_overconfidence_is_measured_as_the_temperature():
    torch.manual_seed(0)
    logits = 2 * torch.randn(400, 32, 3)
    labels = torch.distributions.Categorical(logits=logits).sample()
    assert calibrated(SPEC, 1.7 * logits, labels).temperature == pytest.approx(1.7, abs=0.1)


def test_an_action_that_fires_on_idle_people_gets_a_higher_threshold():
    labels = (torch.arange(300) % 3)[:, None].repeat(1, 32)
    logits = 6.0 * torch.nn.functional.one_hot(labels)
    logits[:9:3] = torch.tensor([0.0, 0.0, 2.0])
    clear, noisy = calibrated(SPEC, logits, labels).actions
    assert noisy.threshold > 0.5 > clear.threshold
