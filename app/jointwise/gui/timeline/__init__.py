"""A zoomable timeline with a lane a person."""

from jointwise.gui.timeline.lanes import Bar, Lane
from jointwise.gui.timeline.widget import Timeline

__all__ = ["Bar", "Lane", "Timeline"]
