"""How labels and suggestions read in the list, the timeline and the grid."""

from jointwise.labels.label import NOTHING
from jointwise.render.palette import action_colour

GREY = "#94a0b2"


def label_colour(action: str) -> str:
    return GREY if action == NOTHING else action_colour(action)


def suggestion_text(action: str, confidence: float | None) -> str:
    return f"{action}?  {confidence:.0%}" if confidence else f"{action}?"
