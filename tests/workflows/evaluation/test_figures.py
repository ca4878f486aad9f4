import json

import pytest

from jointwise.workflows.evaluation.figures import Figures
from jointwise.workflows.evaluation.trial import Trial
from jtgraphformer.training.motion import Span


def test_the_figures_of_a_recording_worked_out_by_hand():
    truths = [Span("wave", 0, 4), Span("clap", 10, 12), Span("wave", 20, 22)]
    found = [Span("wave", 1, 4), Span("wave", 10, 12), Span("clap", 25, 26), Span("clap", 41, 44)]
    starts = [Span("wave", 0.6, 0.6), Span("wave", 3, 3), Span("clap", 11, 11)]
    trial = Trial(truths, found, 60, timed=True, unsure=[Span("unsure", 30, 60)], live_starts=starts)

    figures = json.loads(Figures.of([trial], ["none", "wave", "clap", "kick"]).to_json())

    assert figures["accuracy"] == pytest.approx(1 / 3)
    assert figures["confusion"] == [[0, 0, 0], [1, 1, 0], [0, 1, 0]]
    assert figures["actions"]["wave"] == {"clips": 2, "precision": 0.5, "recall": 0.5, "f1": 0.5}
    assert figures["segment_f1"] == pytest.approx(1 / 3)  # One hit, two misses, two false alarms.
    assert figures["false_alarms_a_minute"] == 4
    assert figures["live_delay_s"] == pytest.approx(0.8)
