"""One person in one clip, doing a known action: what teaching, training and evaluation take."""

from dataclasses import dataclass

from jointwise.pose.tracks import Track
from jointwise.recognition.joints import joints_between
lazy from jtgraphformer.training.clips import Clip

# Around a marked span, so that its windows see what led up to it.
_CONTEXT_S = 3.0


@dataclass(frozen=True, eq=False)
class Example:
    """`action` None means that nothing happens. Without `span_s`, the action is somewhere in the track."""

    action: str | None
    track: Track
    name: str
    span_s: tuple[float, float] | None = None
    performer: str | None = None

    def clip(self, rate_hz: float) -> Clip:
        track, span = self.track, None
        first_s, last_s = track.start_s, track.end_s
        if self.span_s:
            context_s = _CONTEXT_S / track.time_scale
            first_s = min(max(first_s, self.span_s[0] - context_s), last_s)
            last_s = max(min(last_s, self.span_s[1] + context_s), first_s)
            start, end = (round((time_s - first_s) * rate_hz * track.time_scale) for time_s in self.span_s)
            span = slice(max(start, 0), max(end, start + 1, 0))
        joints = joints_between(track, first_s, last_s, rate_hz)
        return Clip(joints, self.action, self.name, self.performer, span)
