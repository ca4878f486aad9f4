"""Labelling one video: the chosen person, the selection, the marks, and what each command means."""

from dataclasses import dataclass, replace

from jointwise.errors import JointwiseError
from jointwise.labels import edits
from jointwise.labels.label import ACCEPTED, NOTHING, Label, Video
from jointwise.labels.likeness import MOMENT_S
from jointwise.labels.sheet import MODEL
from jointwise.labels.store import LabelStore

# A video up to this long shows one thing, so accepting a suggestion labels all of it.
SHORT_S = 4.0


@dataclass(frozen=True)
class Outcome:
    """`finished` means that the video needs no more, and `seek_s` is where to look next."""

    message: str
    finished: bool = False
    seek_s: float | None = None


def action_title(action: str) -> str:
    return "nothing happens" if action == NOTHING else action


def is_short(video: Video) -> bool:
    return video.info is not None and video.info.duration_s <= SHORT_S


class Editor:
    """`person` None labels the clip. `selected` is a label or a suggestion."""

    def __init__(self, store: LabelStore, video: Video) -> None:
        self._store = store
        self.person: int | None = None
        self.selected: Label | None = None
        self.mark_in_s: float | None = None
        self.mark_out_s: float | None = None
        self.duration_s = 0.0
        self.clip = store.clip(video.id)
        self.reload(video)

    def reload(self, video: Video | None = None, select_id: int = 0) -> None:
        """The chosen person is found again by place, since a new analysis may have renumbered people."""
        self.video: Video = video or self.video
        chosen = Label(NOTHING, place=self.clip.place_of(self.person, 0, None))
        self.clip = self._store.clip(self.video.id)
        self.suggestions = self.clip.suggestions
        self.person = self.clip.person_of(chosen)
        self.duration_s = self.video.info.duration_s if self.video.info else self.duration_s
        if self.selected and not select_id and self.selected.source == MODEL:
            self.selected = self.selected if self.selected in self.suggestions else None
        else:
            wanted = select_id or (self.selected and self.selected.id)
            self.selected = next((label for label in self.clip.labels if label.id == wanted), None)

    def end_of(self, label: Label) -> float:
        return self.duration_s if label.end_s is None else label.end_s

    def marked(self, time_s: float) -> tuple[float, float] | None:
        """Until it has an end, the span runs to the playhead."""
        if self.mark_in_s is None:
            return None
        end_s = time_s if self.mark_out_s is None else self.mark_out_s
        return min(self.mark_in_s, end_s), max(self.mark_in_s, end_s)

    def mark(self, in_s: float | None = None, out_s: float | None = None) -> None:
        if in_s is not None:
            self.mark_in_s = in_s
        elif self.mark_in_s is None:
            self.mark_in_s = 0.0
        self.mark_out_s, self.selected = out_s, None

    def select(self, label: Label | None) -> None:
        self.selected, self.mark_in_s, self.mark_out_s = label, None, None

    def select_beside(self, step: int) -> Label | None:
        order = sorted([*self.clip.labels, *self.suggestions], key=lambda label: label.start_s)[::step]
        index = order.index(self.selected) + 1 if self.selected in order else 0
        self.select(order[index % len(order)] if order else None)
        return self.selected

    def choose(self, person: int | None) -> None:
        self.person = person if any(trail.person == person for trail in self.clip.trails) else None

    def example(self, time_s: float) -> Label:
        """What "find similar" starts from: the marks, the selection, or what is at the playhead."""
        span = self.marked(time_s)
        under = (label for label in self.clip.labels if label.start_s <= time_s <= label.until_s)
        if not span and (label := self.selected or next(under, None)):
            return label
        if not span and is_short(self.video):
            return Label("", place=self.clip.place_of(self.person, 0, None))
        span = span or (max(time_s - MOMENT_S / 2, 0), time_s + MOMENT_S / 2)
        return Label("", *span, self.clip.place_of(self.person, *span))

    def next_person(self) -> None:
        people = [None, *(trail.person for trail in self.clip.trails)]
        self.person = people[(people.index(self.person) + 1) % len(people)]

    def apply(self, action: str, time_s: float) -> Outcome:
        """To the marked span, or else the selection, or else the whole clip."""
        title, video, span = action_title(action), self.video.id, self.marked(time_s)
        if span and span[1] - span[0] < edits.SHORTEST_S:
            raise JointwiseError(
                "The marked span has no length. Play or step on, then press the action's key."
            )
        if self.selected and self.selected.source == MODEL:
            return self._accept(self.selected, action)
        if self.selected:
            return self._change(replace(self.selected, action=action), f"change to {title}")
        start_s, end_s = span or (0.0, None)
        place = self.clip.place_of(self.person, start_s, end_s)
        if self.person and not place:
            raise JointwiseError(
                f"Person {self.person} is not in view there. Press P for another, or for the clip."
            )
        with self._store.edit(f"label {title}") as edit:
            edits.put_label(edit, video, Label(action, start_s, end_s, place), self.duration_s or None)
        self.select(None)
        self.reload()
        return Outcome(f"Labelled {title}.", finished=not span and not self.person)

    def accept(self, time_s: float) -> Outcome:
        suggestion = self._suggestion_at(time_s)
        if not self._is_one_thing():
            return self._accept(suggestion, suggestion.action)
        whole = Label(suggestion.action, source=ACCEPTED, confidence=suggestion.confidence)
        with self._store.edit(f"accept {whole.action}") as edit:
            edits.put_label(edit, self.video.id, whole)
        self.reload()
        return Outcome(f"Accepted {whole.action}.", finished=True)

    def suggestion_shown(self, time_s: float) -> Label | None:
        """What Enter would accept, if it is at the playhead or stands for the whole clip."""
        near = self._nearest_suggestion(time_s)
        return near if near and (self._is_one_thing() or near.start_s <= time_s <= near.until_s) else None

    def accept_all(self) -> Outcome:
        with self._store.edit("accept the clip's suggestions") as edit:
            count = edits.accept_all(edit, self.video.id)
        self.reload()
        return Outcome(f"Accepted suggestions: {count}.", finished=count > 0)

    def reject(self, time_s: float) -> Outcome:
        suggestion = self._suggestion_at(time_s)
        with self._store.edit(f"reject {suggestion.action}") as edit:
            edits.reject(edit, self.video.id, suggestion)
        return replace(self._go_on(suggestion, f"Rejected {suggestion.action}."), finished=False)

    def delete(self, time_s: float) -> Outcome:
        if self.selected and self.selected.source == MODEL:
            return self.reject(time_s)
        label = self._label_at(time_s)
        with self._store.edit(f"delete {action_title(label.action)}") as edit:
            edit.remove(label)
        self.reload()
        return Outcome(f"Deleted {action_title(label.action)}.")

    def move(self, label: Label, start_s: float, end_s: float) -> Outcome:
        """A suggestion that is given new edges is accepted with them."""
        if end_s - start_s < edits.SHORTEST_S:
            raise JointwiseError("A label has to end after it starts.")
        with self._store.edit(f"move {action_title(label.action)}") as edit:
            id_ = edits.accept(edit, self.video.id, label) if label.source == MODEL else label.id
            moved = replace(label, start_s=start_s, end_s=end_s, id=id_)
            edits.change_label(edit, self.video.id, moved, self.duration_s)
        self.reload(select_id=id_)
        return Outcome(f"Moved {action_title(label.action)}.")

    def move_edge(self, time_s: float, start: bool) -> Outcome:
        label = self.selected or self._label_at(time_s)
        return self.move(label, *((time_s, self.end_of(label)) if start else (label.start_s, time_s)))

    def split(self, time_s: float) -> Outcome:
        label = self._label_at(time_s)
        with self._store.edit(f"split {action_title(label.action)}") as edit:
            later = edits.split(edit, self.video.id, label, time_s, self.duration_s)
        self.reload(select_id=later)
        return Outcome(f"Split {action_title(label.action)}.")

    def merge(self, time_s: float) -> Outcome:
        label = self._label_at(time_s)
        with self._store.edit(f"merge {action_title(label.action)}") as edit:
            merged = edits.merge_with_next(edit, self.video.id, label)
        self.reload(select_id=merged)
        return Outcome(f"Merged two of {action_title(label.action)}.")

    def give_to_person(self, time_s: float) -> Outcome:
        """Hand the selected label to the chosen person, or to the clip."""
        label = self._label_at(time_s)
        place = self.clip.place_of(self.person, label.start_s, label.end_s)
        if self.person and not place:
            raise JointwiseError(f"Person {self.person} is not in view during that label.")
        owner = f"person {self.person}" if self.person else "the clip"
        return self._change(
            replace(label, place=place, subject=""), f"give {action_title(label.action)} to {owner}"
        )

    def _change(self, label: Label, description: str) -> Outcome:
        with self._store.edit(description) as edit:
            edits.change_label(edit, self.video.id, label, self.duration_s)
        self.reload(select_id=label.id)
        return Outcome(f"Done: {description}.")

    def _accept(self, suggestion: Label, action: str) -> Outcome:
        with self._store.edit(f"accept {action_title(action)}") as edit:
            edits.accept(edit, self.video.id, suggestion, action)
        return self._go_on(suggestion, f"Labelled {action_title(action)}.")

    def _go_on(self, settled: Label, message: str) -> Outcome:
        self.reload()
        later = (each for each in self.suggestions if each.start_s >= settled.start_s)
        self.select(next(later, next(iter(self.suggestions), None)))
        return Outcome(message, not self.selected, self.selected.start_s if self.selected else None)

    def _is_one_thing(self) -> bool:
        return is_short(self.video) and not (self.selected or self.clip.labels) and len(self.clip.trails) < 2

    def _nearest_suggestion(self, time_s: float) -> Label | None:
        if self.selected and self.selected.source == MODEL:
            return self.selected
        if self._is_one_thing():
            return max(self.suggestions, key=lambda each: each.action == self.video.suggested, default=None)
        own = (s for s in self.suggestions if not self.person or self.person == self.clip.person_of(s))
        return min(own, key=lambda each: max(each.start_s - time_s, time_s - each.until_s, 0), default=None)

    def _suggestion_at(self, time_s: float) -> Label:
        if not (suggestion := self._nearest_suggestion(time_s)):
            raise JointwiseError("Nothing is suggested here. Press an action's key, or 0 if nothing happens.")
        return suggestion

    def _label_at(self, time_s: float) -> Label:
        if self.selected and self.selected.source != MODEL:
            return self.selected
        under = [label for label in self.clip.labels if label.start_s <= time_s <= label.until_s]
        if not under:
            raise JointwiseError("There is no label at the playhead. Select one with Up or Down.")
        return min(
            under,
            key=lambda label: (self.clip.person_of(label) != self.person, label.until_s - label.start_s),
        )
