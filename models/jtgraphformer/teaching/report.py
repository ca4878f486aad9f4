"""How well each taught action was learned."""

from collections import Counter
from dataclasses import dataclass

from jtgraphformer.spec import NONE

FEWEST_EXAMPLES = 3
_GOOD_F1 = 0.8


@dataclass(frozen=True)
class Verdict:
    """`answer` is what a model that had not been taught this clip said of it; None if none could be made."""

    clip: str
    action: str
    answer: str | None


@dataclass(frozen=True)
class TeachReport:
    verdicts: list[Verdict]

    @property
    def actions(self) -> list[str]:
        return sorted({verdict.action for verdict in self.verdicts} - {NONE})

    def f1(self, action: str) -> float | None:
        checked = [(v.action == action, v.answer == action) for v in self.verdicts if v.answer is not None]
        if not any(own for own, _ in checked):
            return None
        return 2 * sum(own and said for own, said in checked) / sum(own + said for own, said in checked)

    def needs_examples(self, action: str) -> bool:
        examples = sum(verdict.action == action for verdict in self.verdicts)
        return examples < FEWEST_EXAMPLES or (self.f1(action) or 0) < _GOOD_F1

    def lines(self) -> list[str]:
        return [self._line(action) for action in self.actions]

    def _line(self, action: str) -> str:
        own = [verdict for verdict in self.verdicts if verdict.action == action]
        f1, wrong = self.f1(action), Counter(v.answer for v in own if v.answer not in (action, None))
        score = "not checked" if f1 is None else f"cross-validated F1 {f1:.2f}"
        parts = [f"{action}: {len(own)} example{'s' * (len(own) != 1)}, {score}."]
        if missed := wrong.pop(NONE, 0):
            parts.append(f"Missed in {missed}.")
        if wrong:
            parts.append(f"Confused with {', '.join(f'{name} ({n})' for name, n in wrong.most_common())}.")
        if self.needs_examples(action):
            parts.append("It needs more examples.")
        return " ".join(parts)
