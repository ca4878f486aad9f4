"""Edits to the labels of one video. Those that leave a label return its id."""

from dataclasses import replace

from jointwise.errors import JointwiseError
from jointwise.labels.actions import add_actions, checked_name
from jointwise.labels.label import ACCEPTED, MANUAL, NOTHING, Clip, Label
from jointwise.labels.store.journal import Edit, gone

SHORTEST_S = 0.02


def put_label(edit: Edit, video: int, label: Label, duration_s: float | None = None) -> int:
    """Add a label, in place of any with the same subject and span.

    Actions may overlap each other, but never "nothing happens". A label of nothing for the whole clip
    fills what is left between the spans that are labelled, up to `duration_s`.
    """
    label = replace(label, action=checked_name(label.action))
    add_actions(edit, [label.action])
    clip = edit.clip(video)
    kept = []
    for other in clip.labels:
        if clip.same_subject(label, other) and _same_span(label, other):
            if (other.action, other.place) == (label.action, label.place):
                return other.id
            edit.remove(other)
        elif clip.speaks_for(label, other) or clip.speaks_for(other, label):
            kept.append(other)
    if label.action == NOTHING and label.end_s is None and kept:
        pieces = [replace(label, end_s=duration_s or max(other.end_s or 0.0 for other in kept))]
        for other in kept:
            pieces = [rest for piece in pieces for rest in _without(piece, other, clip)]
        return max((edit.add(video, piece) for piece in pieces), default=0)
    _make_room(edit, video, label, clip, kept, duration_s)
    return edit.add(video, label)


def accept(edit: Edit, video: int, suggestion: Label, action: str | None = None) -> int:
    """With `action`, the suggestion's span is kept under another name."""
    clip = edit.clip(video)
    if clip.is_settled(suggestion):
        raise gone()
    return _accept(edit, video, clip, suggestion, action or suggestion.action)


def accept_all(edit: Edit, video: int) -> int:
    """Returns how many there were."""
    clip = edit.clip(video)
    waiting = clip.suggestions
    for suggestion in waiting:
        _accept(edit, video, clip, suggestion, suggestion.action)
    return len(waiting)


def _accept(edit: Edit, video: int, clip: Clip, suggestion: Label, action: str) -> int:
    label = replace(suggestion, source=ACCEPTED)
    if action != suggestion.action:
        label = replace(suggestion, action=checked_name(action), source=MANUAL, confidence=None)
    # Accepting never takes from what a person has said: the suggestion gives way.
    pieces = [label]
    for other in clip.labels:
        if NOTHING in (other.action, label.action) and clip.speaks_for(other, label):
            pieces = [rest for piece in pieces for rest in _without(piece, other, clip)]
    add_actions(edit, [label.action])
    reject(edit, video, suggestion)  # Or it would come back when the label is shortened.
    return max((edit.add(video, piece) for piece in pieces), default=0)


def reject(edit: Edit, video: int, suggestion: Label) -> None:
    """It is not suggested there again. That does not say that nothing happens."""
    edit.add(video, replace(suggestion, source=MANUAL), "rejections")


def change_label(edit: Edit, video: int, changed: Label, duration_s: float | None = None) -> int:
    """Store a label's new action, edges or place."""
    clip = edit.clip(video)
    if changed.id not in (label.id for label in clip.labels):
        raise gone()
    if changed.end_s is not None and (changed.start_s < 0 or changed.end_s < changed.start_s):
        raise JointwiseError("A label has to end after it starts.")
    changed = replace(
        _anchored(changed, clip), action=checked_name(changed.action), source=MANUAL, confidence=None
    )
    add_actions(edit, [changed.action])
    _make_room(
        edit, video, changed, clip, [each for each in clip.labels if each.id != changed.id], duration_s
    )
    edit.change(changed)
    return changed.id


def split(edit: Edit, video: int, label: Label, time_s: float, duration_s: float) -> int:
    """Returns the later half."""
    clip = edit.clip(video)
    if label not in clip.labels:
        raise gone()
    end_s = duration_s if label.end_s is None else label.end_s
    if not label.start_s + SHORTEST_S <= time_s <= end_s - SHORTEST_S:
        raise JointwiseError("Move the playhead inside the label to split it.")
    edit.change(_anchored(replace(label, end_s=time_s), clip))
    return edit.add(video, _anchored(replace(label, start_s=time_s, end_s=end_s), clip))


def merge_with_next(edit: Edit, video: int, label: Label) -> int:
    """Join it to the next label with the same action and subject or, if it is the last, to the one before."""
    clip = edit.clip(video)
    if label not in clip.labels:
        raise gone()
    alike = [each for each in clip.labels if each.action == label.action and clip.same_subject(each, label)]
    if len(alike) < 2:
        raise JointwiseError(f'There is no other "{label.action}" of the same person to merge it with.')
    index = min(alike.index(label), len(alike) - 2)
    first, second = alike[index : index + 2]
    edit.remove(second)
    end_s = None if first.end_s is None or second.end_s is None else max(first.end_s, second.end_s)
    return change_label(edit, video, replace(first, end_s=end_s))


def _same_span(first: Label, second: Label) -> bool:
    if first.end_s is None or second.end_s is None:
        return first.end_s is second.end_s
    return abs(first.start_s - second.start_s) < SHORTEST_S and abs(first.end_s - second.end_s) < SHORTEST_S


def _make_room(
    edit: Edit, video: int, label: Label, clip: Clip, others: list[Label], duration_s: float | None
) -> None:
    """Cut the label's span out of those that contradict it."""
    for other in others:
        if (label.action == NOTHING) == (other.action == NOTHING) or not label.overlap_s(other):
            continue
        # One person doing nothing does not contradict an action of the clip.
        action, nothing = (other, label) if label.action == NOTHING else (label, other)
        if clip.speaks_for(nothing, action):
            edit.remove(other)
            bounded = replace(other, end_s=duration_s or label.end_s) if other.end_s is None else other
            for piece in _without(bounded, label, clip):
                edit.add(video, piece)


def _without(label: Label, hole: Label, clip: Clip) -> list[Label]:
    if not label.overlap_s(hole):
        return [label]
    sides = ((label.start_s, hole.start_s), (hole.until_s, label.until_s))
    pieces = (
        replace(label, start_s=start_s, end_s=end_s)
        for start_s, end_s in sides
        if SHORTEST_S <= end_s - start_s < float("inf")
    )
    return [_anchored(piece, clip) for piece in pieces]


def _anchored(label: Label, clip: Clip) -> Label:
    """With its place inside its own span, so that it holds if a new analysis breaks the track elsewhere."""
    if label.place is None or label.start_s <= label.place.time_s <= label.until_s:
        return label
    return replace(
        label, place=clip.place_of(clip.person_of(label), label.start_s, label.end_s) or label.place
    )
