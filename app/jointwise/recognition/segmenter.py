"""Turning one person's probabilities into segments that do not flicker."""

from dataclasses import dataclass, replace

import numpy as np

from jointwise.recognition.scores import PersonScores
from jointwise.recognition.segments import Event, Segment
from jtgraphformer.spec import ModelSpec

# An action must stay above its threshold for this long, and ends after this long below a part of it.
_CONFIRM_S = 0.2
_CONFIRM_LIVE_S = 0.1
_RELEASE_S = 0.5
_RELEASE_SHARE = 0.6
_SLACK_S = 0.02
_SENSITIVITY_LOGITS = 4.0


@dataclass(frozen=True)
class Selection:
    """`sensitivity` runs from 0 to 1, and 0.5 is the model's own thresholds. `actions` None means all."""

    sensitivity: float = 0.5
    actions: frozenset[str] | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.sensitivity <= 1:
            raise ValueError(f"sensitivity runs from 0 to 1, not to {self.sensitivity}.")
        if isinstance(self.actions, str):
            raise ValueError(f"actions is a set of names, such as {{{self.actions!r}}}, not one name.")

    def thresholds(self, spec: ModelSpec, live: bool) -> np.ndarray:
        """One a class. It is infinite for "none" and for actions that are left out."""
        own = np.array([action.live_threshold if live else action.threshold for action in spec.actions])
        odds = own / (1 - own) * np.exp(_SENSITIVITY_LOGITS * (0.5 - self.sensitivity))
        chosen = [self.actions is None or action.name in self.actions for action in spec.actions]
        return np.concatenate([[np.inf], np.where(chosen, odds / (1 + odds), np.inf)])


@dataclass
class _Run:
    label: int
    start_s: float
    last_s: float
    total: float = 0.0
    steps: int = 0
    above_since_s: float | None = None

    def extend(self, time_s: float, probability: float) -> None:
        self.last_s = time_s
        self.total += probability
        self.steps += 1


class Segmenter:
    """Takes one step at a time and never looks ahead, so that live and recorded video can share it."""

    def __init__(self, person: int, spec: ModelSpec, selection: Selection, live: bool) -> None:
        self._person = person
        self._spec = spec
        self._names = spec.class_names
        self._live = live
        self._confirm_s = _CONFIRM_LIVE_S if live else _CONFIRM_S
        self._active: _Run | None = None
        self._rising: _Run | None = None
        self.select(selection)

    def select(self, selection: Selection) -> None:
        self._thresholds = selection.thresholds(self._spec, self._live)

    @property
    def current(self) -> Segment | None:
        return self._segment(self._active) if self._active else None

    def push(self, time_s: float, probabilities: np.ndarray) -> list[Event]:
        margins = probabilities / self._thresholds
        best = int(np.where(margins > 0, probabilities, -1).argmax())
        events = []
        if active := self._active:
            overtaken = best != active.label and margins[best] >= 1
            if margins[active.label] >= _RELEASE_SHARE and not overtaken:
                active.extend(time_s, float(probabilities[active.label]))
                self._rising = None
                return []
            if time_s - active.last_s > _RELEASE_S + _SLACK_S:
                events += self.finish(time_s)
        if margins[best] < _RELEASE_SHARE:
            self._rising = None
            return events
        if self._rising is None or self._rising.label != best:
            self._rising = _Run(best, time_s, time_s)
        rising = self._rising
        rising.extend(time_s, float(probabilities[best]))
        if margins[best] < 1:
            rising.above_since_s = None
        elif rising.above_since_s is None:
            rising.above_since_s = time_s
        elif time_s - rising.above_since_s >= self._confirm_s - _SLACK_S:
            events += self.finish(time_s, rising.start_s)
            self._active, self._rising = rising, None
            events.append(Event("start", time_s, self._segment(rising)))
        return events

    def finish(self, time_s: float, latest_end_s: float = np.inf) -> list[Event]:
        """End the current action, if there is one."""
        segment, self._active = self.current, None
        return (
            [Event("end", time_s, replace(segment, end_s=min(segment.end_s, latest_end_s)))]
            if segment
            else []
        )

    def _segment(self, run: _Run) -> Segment:
        end_s = run.last_s + 1 / self._spec.rate_hz
        return Segment(self._person, self._names[run.label], run.start_s, end_s, run.total / run.steps)


def find_segments(scores: PersonScores, spec: ModelSpec, selection: Selection) -> list[Segment]:
    segmenter = Segmenter(scores.person, spec, selection, live=False)
    events = []
    for frame, probabilities in enumerate(scores.probabilities):
        events += segmenter.push(frame / spec.rate_hz, probabilities)

    def in_video(real_s: float) -> float:
        return scores.start_s + real_s * spec.rate_hz / scores.rate_hz

    ended = (event.segment for event in events + segmenter.finish(np.inf) if event.kind == "end")
    return [replace(each, start_s=in_video(each.start_s), end_s=in_video(each.end_s)) for each in ended]
