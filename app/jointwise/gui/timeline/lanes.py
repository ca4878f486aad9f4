"""What a timeline shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from jointwise.recognition.segments import Segment
from jointwise.render.palette import action_colour


@dataclass(frozen=True)
class Bar:
    """`key` is the owner's name for it. A `tentative` bar is drawn in outline."""

    start_s: float
    end_s: float
    text: str
    colour: str
    key: object = None
    tentative: bool = False

    @classmethod
    def of_segment(cls, segment: Segment) -> Self:
        count = f" ×{segment.repetitions}" if segment.repetitions else ""
        return cls(
            segment.start_s, segment.end_s, segment.action + count, action_colour(segment.action), segment
        )


@dataclass(frozen=True, eq=False)
class Lane:
    """`present` is when the person is in view. Of bars that overlap, the later in `bars` lies on top."""

    key: object
    title: str
    colour: str
    bars: Sequence[Bar] = ()
    present: Sequence[tuple[float, float]] = ()

    @cached_property
    def spans_s(self) -> np.ndarray:
        return np.array([(bar.start_s, bar.end_s) for bar in self.bars]).reshape(-1, 2)

    def between(self, start_s: float, end_s: float) -> np.ndarray:
        """The indices of the bars that touch that stretch."""
        return np.flatnonzero((self.spans_s[:, 1] >= start_s) & (self.spans_s[:, 0] <= end_s))
