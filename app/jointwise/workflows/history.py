"""Live's memory of the last moments: recent actions, and how fast the pictures come."""

import math
from collections import deque
from statistics import median

from jointwise.recognition.segments import Segment
from jointwise.workflows.live import View
from jointwise.workflows.sights import Sight

RECENT_S = 30.0
_METER_S = 2.0


class RecentActions:
    def __init__(self) -> None:
        self.now_s = 0.0
        self._ended: list[Segment] = []
        self._going_on: list[Segment] = []

    def push(self, sight: Sight) -> None:
        self.now_s = sight.time_s
        self._ended = [segment for segment in self._ended if segment.end_s > self.now_s - RECENT_S]
        self._ended += [event.segment for event in sight.events if event.kind == "end"]
        self._going_on = [figure.action for figure in sight.figures if figure.action]

    def by_person(self) -> dict[int, list[Segment]]:
        """Whoever acted last comes first."""
        people: dict[int, list[Segment]] = {}
        for segment in sorted(self._ended + self._going_on, key=lambda segment: -segment.end_s):
            people.setdefault(segment.person, []).append(segment)
        return people


class PaintMeter:
    """Times are `time.perf_counter`'s. Each frame counts once, when it is first painted.

    The delay is the skeleton's, which is longer than the picture's when inference falls behind.
    """

    def __init__(self) -> None:
        self._paints: deque[tuple[float, float]] = deque()
        self._captured_at = -math.inf

    def push(self, view: View, painted_at: float) -> None:
        if view.captured_at > self._captured_at:
            self._captured_at = view.captured_at
            behind_s = 0.0 if view.posed_s is None else view.frame.time_s - view.posed_s
            self._paints.append((view.captured_at - behind_s, painted_at))
        while self._paints and self._paints[0][1] < painted_at - _METER_S:
            self._paints.popleft()

    def read_out(self, now: float) -> list[str]:
        paints = [paint for paint in self._paints if paint[1] > now - _METER_S]
        if len(paints) < 2:
            return []
        rate_hz = (len(paints) - 1) / (paints[-1][1] - paints[0][1])
        delay_s = median(painted_at - captured_at for captured_at, painted_at in paints)
        return [f"{rate_hz:.0f} fps", f"{1000 * delay_s:.0f} ms"]
