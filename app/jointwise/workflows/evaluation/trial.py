"""One recording: what is in it, and what the model found."""

from collections import Counter
from dataclasses import dataclass, field

from jtgraphformer.spec import NONE
from jtgraphformer.training.metrics import overlap_s
from jtgraphformer.training.motion import Span


@dataclass(frozen=True)
class Trial:
    """Each of `truths` gets one answer; its label may be "none".

    If `timed`, they are also all that happens, and say exactly when. Nothing is judged within `unsure`.
    `live_starts` has a span of no length for each start that live use announces.
    """

    truths: list[Span]
    found: list[Span]
    duration_s: float
    timed: bool = False
    unsure: list[Span] = field(default_factory=list)
    live_starts: list[Span] | None = None

    def answer(self, truth: Span) -> str:
        """The action that covers most of the span, summed over people."""
        seconds: Counter[str] = Counter()
        for span in self.found:
            seconds[span.label] += overlap_s(truth, span)  # type: ignore[assignment]
        return next((name for name, covered in seconds.most_common() if covered > 0), NONE)

    def judged(self) -> list[Span]:
        """What was found, less what lies mostly where the truth is not known."""
        return [
            span
            for span in self.found
            if sum(overlap_s(span, unsure) for unsure in self.unsure) < (span.end_s - span.start_s) / 2
        ]
