"""A label, and what is known about one video of a labelled folder."""

import math
from dataclasses import dataclass, field
from enum import StrEnum

from jointwise.labels.places import Place, Trail, person_at
from jointwise.video.file import VideoInfo
from jtgraphformer.spec import NONE

# The action of a label that says "nothing happens here".
NOTHING = NONE
MANUAL, ACCEPTED, FOLDER_NAME = "manual", "accepted", "folder name"
# A suggestion is settled once labels or rejections cover this much of it.
_SETTLED_SHARE = 0.5


@dataclass(frozen=True)
class Label:
    """Also a suggestion or a rejection, which are kept apart. `id` is 0 until it is stored.

    `end_s` None is the whole clip. `place` None is for the clip, and not for one person in it.
    `subject` is what another tool called the person.
    """

    action: str
    start_s: float = 0.0
    end_s: float | None = None
    place: Place | None = None
    source: str = MANUAL
    confidence: float | None = None
    subject: str = ""
    id: int = 0

    @property
    def until_s(self) -> float:
        return math.inf if self.end_s is None else self.end_s

    def overlap_s(self, other: Label) -> float:
        return max(min(self.until_s, other.until_s) - max(self.start_s, other.start_s), 0.0)


class State(StrEnum):
    WAITING = "Not analysed yet"
    UNSEEN = "Not looked at"
    SUGGESTED = "Suggested"
    NOBODY = "Nobody found"
    STARTED = "Partly labelled"
    LABELLED = "Labelled"
    NOTHING = "Nothing happens"
    UNREADABLE = "Unreadable"
    MISSING = "File missing"


OPEN_STATES = frozenset({State.WAITING, State.UNSEEN, State.SUGGESTED, State.NOBODY, State.STARTED})


@dataclass(frozen=True, slots=True)
class Video:
    """One line of the folder's list. `model` names what analysed it last, and is empty until then.

    `guess` is the likeliest action even where nothing is suggested. `certainty` runs from 0 to 1.
    """

    id: int
    name: str
    state: State
    actions: tuple[str, ...]
    suggested: str
    confidence: float
    guess: str
    certainty: float | None
    people: int | None
    info: VideoInfo | None
    model: str
    problem: str


@dataclass(frozen=True)
class Clip:
    """Everything stored about one video. `proposed` includes the suggestions that are settled."""

    labels: list[Label] = field(default_factory=list)
    proposed: list[Label] = field(default_factory=list)
    rejections: list[Label] = field(default_factory=list)
    trails: list[Trail] = field(default_factory=list)

    def person_of(self, label: Label) -> int | None:
        return person_at(label.place, self.trails) if label.place else None

    def place_of(self, person: int | None, start_s: float, end_s: float | None) -> Place | None:
        return next((trail.place(start_s, end_s) for trail in self.trails if trail.person == person), None)

    def same_subject(self, first: Label, second: Label) -> bool:
        """With one person in the video, that person and the clip are the same."""
        if first.subject != second.subject and not (first.place and second.place):
            return False
        if first.place == second.place:
            return True
        people = self.person_of(first), self.person_of(second)
        if first.place and second.place:
            return people[0] is not None and people[0] == people[1]
        return len(self.trails) == 1 and people != (None, None)

    def speaks_for(self, label: Label, other: Label) -> bool:
        """A label of the clip speaks for everybody in it."""
        return label.place is None or self.same_subject(label, other)

    def is_settled(self, suggestion: Label) -> bool:
        verdicts = self.labels + [each for each in self.rejections if each.action == suggestion.action]
        near = (v for v in verdicts if v.start_s <= suggestion.until_s and v.until_s >= suggestion.start_s)
        overlaps_s = [
            verdict.overlap_s(suggestion) for verdict in near if self.speaks_for(verdict, suggestion)
        ]
        return bool(overlaps_s) and sum(overlaps_s) >= _SETTLED_SHARE * (
            suggestion.until_s - suggestion.start_s
        )

    @property
    def suggestions(self) -> list[Label]:
        """Those that still wait for a person."""
        return [suggestion for suggestion in self.proposed if not self.is_settled(suggestion)]
