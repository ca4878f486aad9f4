"""Recording takes of one action: a countdown, a take, and again. It runs on the frames' own clock."""

import math

from jointwise.pose.landmarks import Person
from jointwise.pose.tracks import Track, TrackRecorder
from jointwise.workflows.sights import Sight

TAKES = 5
FIRST_COUNTDOWN_S = 5.0  # Time to walk back from the keyboard.
COUNTDOWN_S = 2.0
TAKE_S = 3.0
_MIN_SEEN_SHARE = 0.7


class Lesson:
    """`person` is who is being recorded: the focus until a take starts, and the same one throughout it."""

    def __init__(self, action: str, takes: int = TAKES, in_place_of: str | None = None) -> None:
        self.action, self.takes, self.in_place_of = action, takes, in_place_of
        self.taken = 0
        self.person: int | None = None
        self._countdown_s = self._left_s = FIRST_COUNTDOWN_S
        self._due_s: float | None = None
        self._recorder: TrackRecorder | None = None
        self._lost = False

    @property
    def done(self) -> bool:
        return self.taken == self.takes

    @property
    def headline(self) -> str:
        if self._recorder:
            return "● Go"
        return str(math.ceil(self._left_s)) if self.person else "Step into view"

    @property
    def caption(self) -> str:
        take = f"take {self.taken + 1} of {self.takes}"
        if self._recorder:
            return f"Recording “{self.action}”, {take}"
        return f"{'You left the picture. ' if self._lost else ''}Get ready for “{self.action}”, {take}"

    def push(self, sight: Sight) -> Track | None:
        """Returns a take when one has just ended well."""
        if self._recorder is None:
            self._count_down(sight)
            return None
        own = [Person(each.person, each.pose) for each in sight.figures if each.person == self.person]
        self._recorder.add(sight.time_s, own)
        if self._due_s is not None and sight.time_s < self._due_s:
            return None
        tracks, self._recorder, self._due_s = self._recorder.tracks(), None, None
        self._countdown_s = self._left_s = COUNTDOWN_S
        self._lost = not tracks or tracks[0].tracked_s < _MIN_SEEN_SHARE * TAKE_S
        if self._lost:
            return None
        self.taken += 1
        return tracks[0]

    def _count_down(self, sight: Sight) -> None:
        if sight.focus is None:
            self.person, self._due_s = None, None
            self._countdown_s = self._left_s = max(self._left_s, COUNTDOWN_S)
            return
        # Between takes too, somebody who walks nearer must not take the performer's place.
        if not (self.taken and any(figure.person == self.person for figure in sight.figures)):
            self.person = sight.focus.person
        if self._due_s is None:
            self._due_s = sight.time_s + self._countdown_s
        self._left_s = self._due_s - sight.time_s
        if self._left_s <= 0:
            self._recorder, self._due_s = TrackRecorder(), sight.time_s + TAKE_S
