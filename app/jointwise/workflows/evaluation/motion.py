"""Trials from 3D motion, through the virtual camera."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from jointwise.recognition.classifier import Classifier
from jointwise.recognition.scores import PersonScores
from jointwise.recognition.segmenter import Segmenter, Selection, find_segments
from jointwise.workflows.evaluation.trial import Trial
from jtgraphformer.skeletons import WRISTS
from jtgraphformer.spec import NONE
from jtgraphformer.training.camera import Shot
from jtgraphformer.training.captured import action_of, captured_takes, read_fitted
from jtgraphformer.training.corpus import LEFT_OUT_SHARE
from jtgraphformer.training.filming import film_clip
from jtgraphformer.training.motion import MOTION_RATE_HZ, Span
from jtgraphformer.training.takes import is_left_out
from jtgraphformer.training.vocabulary import LABELS, UNSURE
from jtgraphformer.windows import over_sequences, windows_ending_at

_NAMES = {label: name for name, label in LABELS.items()}
_AT_A_DESK = {0} | {LABELS[name] for name in ("wave", "clap", "raise_hand", "drink", "phone_call")}
# A desk trial of an action needs its hand in the picture for this share of it.
_HAND_IN_VIEW = 0.5


def left_out_trials(
    folder: Path, classifier: Classifier, desk: bool, on_progress: Callable[[float], None]
) -> list[Trial]:
    """The clips of the performers that the built-in recipe leaves out, each seen from one random place."""
    takes = [
        take
        for take in captured_takes(folder)
        if is_left_out(take.performer, LEFT_OUT_SHARE)
        and len(set(take.labels[take.active])) == 1
        and (take.label in _AT_A_DESK if desk else take.label != UNSURE)
    ]
    random, rate_hz, trials = np.random.default_rng(0), classifier.spec.rate_hz, []
    for index, take in enumerate(takes):
        duration_s = len(take.points) / MOTION_RATE_HZ
        start_s, end_s = (np.flatnonzero(take.active)[[0, -1]] / MOTION_RATE_HZ).tolist()
        truth = Span(_NAMES[take.label], start_s, end_s) if take.label else Span(NONE, 0, duration_s)
        joints = film_clip(take.points, rate_hz, Shot.DESK if desk else Shot.WHOLE, random)
        hands = joints[int(start_s * rate_hz) : int(end_s * rate_hz) + 1, WRISTS, 2].any(1)
        if not (desk and take.label) or hands.mean() >= _HAND_IN_VIEW:
            trials.append(Trial([truth], _recorded(joints, classifier), duration_s))
        on_progress((index + 1) / len(takes))
    return trials


def continuous_trials(
    folder: Path, name: str, classifier: Classifier, on_progress: Callable[[float], None]
) -> list[Trial]:
    """A set of long recordings with timed spans, such as utkinect."""
    clips = [clip for clip in read_fitted(folder, [name]) if clip.spans]
    random, trials = np.random.default_rng(0), []
    for index, clip in enumerate(clips):
        spans = [Span(action_of(span.label), span.start_s, span.end_s) for span in clip.spans]
        joints = film_clip(clip.xyz, classifier.spec.rate_hz, Shot.WHOLE, random)
        truths, unsure = (
            [span for span in spans if (span.label == "unsure") == side] for side in (False, True)
        )
        found, duration_s = _recorded(joints, classifier), len(clip.xyz) / MOTION_RATE_HZ
        trials.append(Trial(truths, found, duration_s, True, unsure, _live_starts(joints, classifier)))
        on_progress((index + 1) / len(clips))
    return trials


def _recorded(joints: np.ndarray, classifier: Classifier) -> list[Span]:
    spec = classifier.spec
    (probabilities,) = over_sequences(classifier.probabilities, [joints], spec.window_frames)
    segments = find_segments(PersonScores(1, 0.0, spec.rate_hz, probabilities), spec, Selection())
    return [Span(segment.action, segment.start_s, segment.end_s) for segment in segments]


def _live_starts(joints: np.ndarray, classifier: Classifier) -> list[Span]:
    spec = classifier.spec
    windows = windows_ending_at(joints, np.arange(1, len(joints) + 1), spec.window_frames)
    segmenter = Segmenter(1, spec, Selection(), live=True)
    steps = enumerate(classifier.probabilities(windows)[:, -1])
    events = [event for frame, scores in steps for event in segmenter.push(frame / spec.rate_hz, scores)]
    return [
        Span(event.segment.action, event.time_s, event.time_s) for event in events if event.kind == "start"
    ]
