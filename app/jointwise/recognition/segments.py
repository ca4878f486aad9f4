"""What recognition gives."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Segment:
    """`confidence` is the action's mean probability. `repetitions` is None where it is not counted."""

    person: int
    action: str
    start_s: float
    end_s: float
    confidence: float
    repetitions: int | None = None


@dataclass(frozen=True)
class Event:
    """`time_s` is when it was decided; `segment` is the action as known by then."""

    kind: Literal["start", "end"]
    time_s: float
    segment: Segment
