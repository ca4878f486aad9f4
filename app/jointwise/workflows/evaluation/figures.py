"""The figures of an evaluation, as text, JSON and a picture."""

import json
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Self

import numpy as np

from jointwise.workflows.evaluation.trial import Trial
from jtgraphformer.files import replacing
from jtgraphformer.spec import NONE
from jtgraphformer.training.metrics import Counts, class_counts, confusion, match_segments, overlap_s
lazy from jointwise.render.confusion import confusion_png

LEAST_IOU = 0.3
_EARLY_S, _LATE_S = 0.5, 1.0


@dataclass(frozen=True)
class Figures:
    """A figure is None where the data cannot give it. `matrix` has a row for each truth in `names`."""

    names: list[str]
    matrix: np.ndarray
    segment_f1: float | None = None
    false_alarms_a_minute: float | None = None
    live_delay_s: float | None = None

    @classmethod
    def of(cls, trials: list[Trial], class_names: list[str]) -> Self:
        pairs = [(truth.label, trial.answer(truth)) for trial in trials for truth in trial.truths]
        names = [name for name in class_names if any(name in pair for pair in pairs)]
        truths, answers = ([names.index(pair[side]) for pair in pairs] for side in (0, 1))
        matrix = confusion(truths, answers, len(names))
        return cls(names, matrix, _segment_f1(trials), _false_alarms(trials), _live_delay(trials))

    @property
    def accuracy(self) -> float:
        return float(self.matrix.trace() / self.matrix.sum())

    def per_action(self) -> dict[str, Counts]:
        return {name: class_counts(self.matrix, label) for label, name in enumerate(self.names)}

    def to_json(self) -> str:
        actions = {
            name: {"clips": c.hits + c.misses, "precision": c.precision, "recall": c.recall, "f1": c.f1}
            for name, c in self.per_action().items()
        }
        totals = {"accuracy": self.accuracy, "clips": int(self.matrix.sum()), "segment_f1": self.segment_f1}
        totals |= {"false_alarms_a_minute": self.false_alarms_a_minute, "live_delay_s": self.live_delay_s}
        return json.dumps({**totals, "actions": actions, "confusion": self.matrix.tolist()})

    def lines(self) -> list[str]:
        width = max(map(len, [*self.names, "action"]))
        lines = [f"{'action':{width}}  clips  precision  recall    F1"]
        lines += (
            f"{name:{width}}  {c.hits + c.misses:5}  {c.precision:9.2f}  {c.recall:6.2f}  {c.f1:4.2f}"
            for name, c in self.per_action().items()
        )
        others = {
            f"Segment F1 at IoU {LEAST_IOU}": self.segment_f1,
            "False alarms a minute": self.false_alarms_a_minute,
            "Median seconds from an action's start to its live event": self.live_delay_s,
        }
        lines += ["", f"Accuracy: {self.accuracy:.1%} ({self.matrix.trace()} of {self.matrix.sum()})"]
        return lines + [f"{title}: {value:.2f}" for title, value in others.items() if value is not None]

    def draw(self, path: Path) -> None:
        with replacing(path) as partial:
            partial.write_bytes(confusion_png(self.matrix, self.names))


def _segment_f1(trials: list[Trial]) -> float | None:
    """Over the actions that the data has."""
    timed = [trial for trial in trials if trial.timed]
    present = {truth.label for trial in timed for truth in trial.truths} - {NONE}
    counts = Counts()
    for trial in timed:
        truths, found = ([s for s in spans if s.label in present] for spans in (trial.truths, trial.judged()))
        counts += match_segments(truths, found, LEAST_IOU)
    return counts.f1 if present else None


def _false_alarms(trials: list[Trial]) -> float:
    """Segments that touch no true span of their action, where the truth is known."""
    alarms, seconds = 0, 0.0
    for trial in trials:
        alarms += sum(
            not any(truth.label == span.label and overlap_s(truth, span) for truth in trial.truths)
            for span in trial.judged()
        )
        seconds += trial.duration_s - sum(span.end_s - span.start_s for span in trial.unsure)
    return 60 * alarms / max(seconds, 1e-9)


def _live_delay(trials: list[Trial]) -> float | None:
    """Over the actions that live use announces at all."""
    delays = []
    for trial in trials:
        for truth in trial.truths:
            own = (start.start_s for start in trial.live_starts or () if start.label == truth.label)
            in_time = [
                time_s for time_s in own if truth.start_s - _EARLY_S <= time_s <= truth.end_s + _LATE_S
            ]
            delays += [time_s - truth.start_s for time_s in in_time[:1]]
    return median(delays) if delays else None
