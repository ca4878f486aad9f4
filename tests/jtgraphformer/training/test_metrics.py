from dataclasses import replace

import pytest
import torch

from jtgraphformer.training.calibration import calibrated
from jtgraphformer.training.metrics import Counts, class_counts, confusion, match_segments
from jtgraphformer.training.motion import Span
from jtgraphformer.training.recipes import BUILT_IN_SPEC


def test_precision_recall_and_f1_of_a_small_case():
    counts = class_counts(confusion([0, 0, 0, 1, 1], [0, 1, 1, 1, 0], 2), 1)
    assert (counts.precision, counts.recall, counts.f1) == pytest.approx((1 / 3, 1 / 2, 2 / 5))


def test_a_true_span_is_matched_once_and_only_by_enough_of_its_own_action():
    truths = [Span("a", 0, 10), Span("b", 20, 30), Span("a", 40, 50)]
    found = [Span("a", 0, 5), Span("a", 5, 10), Span("a", 20, 30), Span("a", 40, 42)]
    assert match_segments(truths, found, 0.3) == Counts(hits=1, false_alarms=3, misses=2)


def test_calibration_undoes_overconfidence():
    torch.manual_seed(0)
    honest = 2 * torch.randn(400, 32, 3)
    labels = torch.distributions.Categorical(logits=honest).sample()
    spec = calibrated(replace(BUILT_IN_SPEC, actions=BUILT_IN_SPEC.actions[:2]), 2.5 * honest, labels)
    assert spec.temperature == pytest.approx(2.5, rel=0.05)
