"""Choosing the trials that suit a folder."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from jointwise.errors import JointwiseError
from jointwise.workflows.evaluation.benchmark import benchmark_figures
from jointwise.workflows.evaluation.figures import Figures
from jointwise.workflows.evaluation.motion import continuous_trials, left_out_trials
from jointwise.workflows.evaluation.videos import video_trials
from jointwise.workflows.loading import load_classifier
from jointwise.workflows.settings import Settings
from jtgraphformer.spec import ModelSpec
from jtgraphformer.training.motion import is_motion_folder
from jtgraphformer.training.vocabulary import LABELS


def evaluate(
    data: Path,
    models: list[Path],
    settings: Settings,
    on_progress: Callable[[float], None],
    notes: list[str],
    motion_set: str | None = None,
    desk: bool = False,
) -> Figures:
    if any(ModelSpec.read(path, for_video=False).benchmark for path in models):
        return benchmark_figures(data, models, settings)
    if len(models) > 1:
        raise JointwiseError("Only a benchmark's models can be fused. Name one --model.")
    classifier = load_classifier(replace(settings, model=models[0]) if models else settings)
    names = classifier.spec.class_names
    if not is_motion_folder(data):
        if motion_set or desk:
            raise JointwiseError(f"--set and --desk are for a folder of 3D motion, and {data} is not one.")
        trials = video_trials(data, classifier, settings, on_progress, notes)
    elif LABELS.keys() - {"unsure", *names}:
        raise JointwiseError("3D motion tests the built-in actions, and this model lacks some. Use videos.")
    elif motion_set:
        trials = continuous_trials(data, motion_set, classifier, on_progress)
    else:
        trials = left_out_trials(data, classifier, desk, on_progress)
    if not any(trial.truths for trial in trials):
        raise JointwiseError(f"{data} has no labelled {'spans in that set' if motion_set else 'clips'}.")
    return Figures.of(trials, names)
