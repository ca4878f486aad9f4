"""Figures on the test side of one of the paper's benchmarks."""

from pathlib import Path

import torch

from jointwise.recognition.devices import choose_device
from jointwise.workflows.evaluation.figures import Figures
from jointwise.workflows.settings import Settings
from jtgraphformer.benchmark.scoring import truths_and_answers
from jtgraphformer.checkpoint import Model
from jtgraphformer.training.metrics import confusion


def benchmark_figures(folder: Path, paths: list[Path], settings: Settings) -> Figures:
    torch.set_num_threads(settings.threads.training)
    models = [Model.load(path, for_video=False) for path in paths]
    for model in models:
        model.network.to(choose_device(settings.device))
    names = models[0].spec.class_names
    matrix = confusion(*truths_and_answers(folder, models), len(names))
    return Figures(names[1:], matrix[1:, 1:])
