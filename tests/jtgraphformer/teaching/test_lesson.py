"""Teaching stick figures' gestures to the built-in model."""

from dataclasses import replace

import numpy as np
import pytest

from jointwise.recognition.classifier import Classifier
from jointwise.recognition.scores import TrackScorer
from jointwise.recognition.segmenter import Selection, find_segments
from jointwise.workflows.examples import Example
from jtgraphformer.checkpoint import Model
from jtgraphformer.errors import DataError
from jtgraphformer.teaching.lesson import teach_model
from jtgraphformer.teaching.report import TeachReport, Verdict
from stick_figures import GESTURES, performed


def clips(*names):
    return [
        Example(name, performed(name, seed), f"{name} {seed}").clip(10) for name in names for seed in range(3)
    ]


def taught(folder, examples, base=None, only=False):
    model, report = teach_model(Model.load(base) if base else Model.load(), examples, only)
    model.save(folder / "model")
    return folder / "model", report


def actions_in(model, track):
    classifier = Classifier(model)
    (scores,) = TrackScorer(classifier).score([track])
    return [segment.action for segment in find_segments(scores, classifier.spec, Selection())]


@pytest.fixture(scope="module")
def pointing(tmp_path_factory):
    return taught(tmp_path_factory.mktemp("taught"), clips("point"))[0]


@pytest.mark.parametrize("how", [{}, {"mirrored": True}, {"pace": 1.4}, {"pace": 0.7}, {"size": 0.4}])
def test_a_taught_action_works_with_the_other_hand_and_at_another_pace_and_distance(pointing, how):
    assert actions_in(pointing, performed("point", 9, **how)) == ["point"]


@pytest.mark.parametrize("other", sorted(GESTURES.keys() - {"point"}))
def test_other_motion_does_not_set_it_off(pointing, other):
    assert "point" not in actions_in(pointing, performed(other, 9))


def test_the_rest_before_and_after_an_example_is_not_learned(pointing):
    classifier = Classifier(pointing)
    (scores,) = TrackScorer(classifier).score([performed("point", 9, rest_s=3)])
    (segment,) = find_segments(scores, classifier.spec, Selection())
    assert 2.5 < segment.start_s < segment.end_s < scores.times_s[-1] - 2.5


def test_a_later_lesson_keeps_the_earlier_one_and_the_built_in_actions(pointing, tmp_path):
    model, report = taught(tmp_path, clips("hands on head"), base=pointing)
    assert report.f1("hands on head") == 1
    for name in ("point", "hands on head", "wave"):
        assert actions_in(model, performed(name, 9)) == [name]


def test_an_action_like_a_built_in_one_wins_its_own_and_leaves_that_one(tmp_path):
    model, _ = taught(tmp_path, clips("wave both"))
    assert actions_in(None, performed("wave both", 9)) == ["wave"]
    for name in ("wave both", "wave"):
        assert actions_in(model, performed(name, 9)) == [name]


def test_only_leaves_the_built_in_actions_out(tmp_path):
    model, _ = taught(tmp_path, clips("point", "hands on head"), only=True)
    assert Classifier(model).spec.class_names == ["none", "hands on head", "point"]
    assert actions_in(model, performed("point", 9)) == ["point"]
    assert actions_in(model, performed("wave", 9)) == []


def test_examples_with_nobody_in_them_are_refused():
    examples = clips("point")
    for clip in examples:
        clip.joints[:] = np.zeros(3)
    with pytest.raises(DataError, match="no example of an action with a person"):
        teach_model(Model.load(), examples)


def test_the_report_names_what_is_confused_or_short_of_examples():
    answers = [("a", "a")] * 3 + [("b", "b"), ("b", "a"), ("b", "none"), ("c", None)]
    assert TeachReport([Verdict("clip", *pair) for pair in answers]).lines() == [
        "a: 3 examples, cross-validated F1 0.86.",
        "b: 3 examples, cross-validated F1 0.50. Missed in 1. Confused with a (1). It needs more examples.",
        "c: 1 example, not checked. It needs more examples.",
    ]


def test_one_performers_clips_are_checked_against_each_other(tmp_path):
    _, report = taught(tmp_path, [replace(clip, performer="p1") for clip in clips("point")])
    assert report.f1("point") == 1
