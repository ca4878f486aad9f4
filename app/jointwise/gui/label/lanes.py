"""An editor's labels, suggestions and marks as the lanes of a timeline."""

from jointwise.gui.label.looks import GREY, label_colour, suggestion_text
from jointwise.gui.timeline import Bar, Lane
from jointwise.labels.label import Label
from jointwise.labels.sheet import MODEL
from jointwise.render.palette import person_colour
from jointwise.workflows.labelling.editor import Editor, action_title


def lanes_of(editor: Editor, time_s: float) -> list[Lane]:
    """A lane's key is its person, or None for the clip. A bar's key is its label."""
    clip = editor.clip
    bars: dict[int | None, list[Bar]] = {None: [], **{trail.person: [] for trail in clip.trails}}
    # The longest first, so that a short label is not hidden under it.
    for label in sorted([*editor.suggestions, *clip.labels], key=lambda label: label.start_s - label.until_s):
        bars[clip.person_of(label)].append(_bar(label, editor))
    if span := editor.marked(time_s):
        bars[editor.person].append(Bar(*span, "press an action's key", GREY, tentative=True))
    present = {None: (0.0, editor.duration_s)} | {
        trail.person: (float(trail.points[0, 0]), float(trail.points[-1, 0])) for trail in clip.trails
    }
    return [
        Lane(
            person,
            ("▸ " if person == editor.person else "") + (f"Person {person}" if person else "Clip"),
            person_colour(person) if person else GREY,
            own,
            [present[person]],
        )
        for person, own in bars.items()
    ]


def _bar(label: Label, editor: Editor) -> Bar:
    text, suggested = action_title(label.action), label.source == MODEL
    if suggested:
        text = suggestion_text(text, label.confidence)
    elif label.subject:
        text = f"{label.subject}: {text}"
    elif label.place and editor.clip.person_of(label) is None:
        text += " (person not found)"
    return Bar(label.start_s, editor.end_of(label), text, label_colour(label.action), label, suggested)
