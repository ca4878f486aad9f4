"""Scores of clip answers and of timed segments."""

from dataclasses import dataclass

import numpy as np

from jtgraphformer.training.motion import Span


@dataclass(frozen=True)
class Counts:
    hits: int = 0
    false_alarms: int = 0
    misses: int = 0

    def __add__(self, other: Counts) -> Counts:
        return Counts(
            self.hits + other.hits, self.false_alarms + other.false_alarms, self.misses + other.misses
        )

    @property
    def precision(self) -> float:
        return self.hits / max(self.hits + self.false_alarms, 1)

    @property
    def recall(self) -> float:
        return self.hits / max(self.hits + self.misses, 1)

    @property
    def f1(self) -> float:
        return 2 * self.hits / max(2 * self.hits + self.false_alarms + self.misses, 1)


def confusion(truths: list[int], answers: list[int], classes: int) -> np.ndarray:
    """Rows are the truth."""
    matrix = np.zeros((classes, classes), int)
    np.add.at(matrix, (truths, answers), 1)
    return matrix


def class_counts(matrix: np.ndarray, label: int) -> Counts:
    hits = int(matrix[label, label])
    return Counts(hits, int(matrix[:, label].sum()) - hits, int(matrix[label].sum()) - hits)


def overlap_s(first: Span, second: Span) -> float:
    return max(min(first.end_s, second.end_s) - max(first.start_s, second.start_s), 0.0)


def match_segments(truths: list[Span], found: list[Span], least_iou: float) -> Counts:
    """Each true span takes at most one found span of its label, best overlaps first."""

    def iou(truth: Span, span: Span) -> float:
        union_s = max(truth.end_s, span.end_s) - min(truth.start_s, span.start_s)
        return overlap_s(truth, span) / union_s if union_s and truth.label == span.label else 0.0

    pairs = [(iou(truth, span), t, f) for t, truth in enumerate(truths) for f, span in enumerate(found)]
    matched: dict[int, int] = {}
    for share, truth, span in sorted((pair for pair in pairs if pair[0] >= least_iou), reverse=True):
        if share and truth not in matched and span not in matched.values():
            matched[truth] = span
    return Counts(len(matched), len(found) - len(matched), len(truths) - len(matched))
