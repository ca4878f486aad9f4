from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jointwise.recognition.scores import PersonScores
from jointwise.recognition.segmenter import Segmenter, Selection, find_segments
from jtgraphformer.architecture import PRESETS
from jtgraphformer.spec import Action, ModelSpec

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
SPEC = ModelSpec(
    PRESETS["live"], (Action("a"), Action("b", threshold=0.3), Action("c", threshold=0.8)), 10.0, 32
)
CERTAIN = np.eye(4, dtype=np.float32)
sensitivities = st.floats(0, 1)


@st.composite
def wavering(draw):
    """Stretches in which a class leads, by any margin, under noise."""
    stretches = draw(
        st.lists(st.tuples(st.integers(0, 3), st.integers(1, 15), st.floats(0, 8)), min_size=1, max_size=12)
    )
    logits = np.concatenate([np.tile(lead * CERTAIN[label], (steps, 1)) for label, steps, lead in stretches])
    odds = np.exp(logits + np.random.default_rng(draw(st.integers(0, 99))).normal(size=logits.shape))
    return odds / odds.sum(1, keepdims=True)


def segments_of(probabilities, selection=None, start_s=0.0):
    return find_segments(PersonScores(7, start_s, 10.0, probabilities), SPEC, selection or Selection())


@seeded
@given(wavering(), sensitivities, st.floats(0, 1e4))
def test_segments_are_in_order_apart_and_within_the_track(probabilities, sensitivity, start_s):
    segments = segments_of(probabilities, Selection(sensitivity), start_s)
    for segment in segments:
        assert start_s <= segment.start_s < segment.end_s <= start_s + len(probabilities) / 10 + 1e-6
        assert segment.end_s - segment.start_s > 0.15
        assert 0 < segment.confidence <= 1
        assert segment.person == 7
    assert all(first.end_s <= second.start_s + 1e-6 for first, second in pairwise(segments))


@seeded
@given(wavering(), sensitivities, st.booleans())
def test_every_start_has_one_end_and_nothing_is_told_before_it_happens(probabilities, sensitivity, live):
    segmenter = Segmenter(1, SPEC, Selection(sensitivity), live)
    events = [event for step, row in enumerate(probabilities) for event in segmenter.push(step / 10, row)]
    events += segmenter.finish(len(probabilities) / 10)
    assert [event.kind for event in events] == ["start", "end"] * (len(events) // 2)
    for start, end in zip(events[::2], events[1::2], strict=True):
        assert (start.segment.action, start.segment.start_s) == (end.segment.action, end.segment.start_s)
        assert start.segment.start_s <= start.time_s <= end.time_s


@seeded
@given(wavering(), sensitivities, st.frozensets(st.sampled_from("abc")))
def test_only_chosen_actions_are_found(probabilities, sensitivity, chosen):
    assert {
        segment.action for segment in segments_of(probabilities, Selection(sensitivity, chosen))
    } <= chosen


@seeded
@given(
    st.lists(st.tuples(st.integers(1, 3), st.integers(10, 30), st.integers(8, 20)), max_size=6),
    st.integers(2, 6),
)
def test_clear_actions_keep_their_times_through_a_flicker(bouts, flicker_at):
    labels, expected = [0], []
    for label, steps, rest in bouts:
        expected.append((SPEC.class_names[label], len(labels) / 10, (len(labels) + steps) / 10))
        bout, pause = [label] * steps, [0] * rest
        bout[flicker_at + 1] = pause[flicker_at] = label % 3 + 1
        labels += bout + pause
    found = [(each.action, each.start_s, each.end_s) for each in segments_of(CERTAIN[labels])]
    assert found == [
        (action, pytest.approx(start_s), pytest.approx(end_s)) for action, start_s, end_s in expected
    ]
