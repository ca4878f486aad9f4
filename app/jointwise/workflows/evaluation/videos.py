"""Trials from a folder of labelled videos, through the whole pipeline."""

from collections.abc import Callable
from pathlib import Path

from jointwise.recognition.classifier import Classifier
from jointwise.recognition.scores import TrackScorer
from jointwise.video.container import VideoError
from jointwise.workflows.action_folders import list_actions, with_poses
from jointwise.workflows.analysis import Analysis
from jointwise.workflows.evaluation.trial import Trial
from jointwise.workflows.settings import Settings
from jtgraphformer.spec import NONE
from jtgraphformer.training.motion import Span


def video_trials(
    folder: Path,
    classifier: Classifier,
    settings: Settings,
    on_progress: Callable[[float], None],
    notes: list[str],
) -> list[Trial]:
    """A clip in which nobody is found counts, as "none". So does the truth of an action the model lacks."""
    listed, known, trials = list_actions(folder), classifier.spec.class_names, []
    if unknown := sorted({row.action for row in listed} - set(known)):
        notes.append(f'The model does not know these, so "none" counts as right: {", ".join(unknown)}.')
    for rows, found in with_poses(listed, settings, on_progress):
        if isinstance(found, VideoError):
            raise found
        scores, duration_s = TrackScorer(classifier).score(found.tracks), found.video.duration_s
        segments = Analysis(found.video, found.tracks, scores, classifier.spec).segments()
        truths = [
            Span(
                row.action if row.action in known else NONE,
                row.start_s,
                duration_s if row.end_s is None else row.end_s,
            )
            for row in rows
        ]
        spans = [Span(segment.action, segment.start_s, segment.end_s) for segment in segments]
        timed = all(row.end_s is not None for row in rows)
        trials.append(Trial(truths, spans, duration_s, timed, _unlabelled(truths, duration_s)))
    return trials


def _unlabelled(truths: list[Span], duration_s: float) -> list[Span]:
    gaps, reached_s = [], 0.0
    for truth in [*sorted(truths, key=lambda span: span.start_s), Span(NONE, duration_s, duration_s)]:
        if truth.start_s > reached_s:
            gaps.append(Span(NONE, reached_s, truth.start_s))
        reached_s = max(reached_s, truth.end_s)
    return gaps
