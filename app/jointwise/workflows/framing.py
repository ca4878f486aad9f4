"""Telling a visitor when the picture leaves out what an action needs."""

from jointwise.pose.landmarks import HIPS, Pose
from jtgraphformer.spec import ModelSpec

_PARTS = {"arms": [13, 14, 15, 16], "hips": HIPS, "legs": [25, 26]}
_HIDDEN_AFTER_S = 1.5
_NAMED = 3


class Framing:
    """Watches one person. A part counts as hidden only after a while, so that the hint does not flicker."""

    def __init__(self) -> None:
        self._seen_s: dict[str, float] = {}
        self.hidden: frozenset[str] = frozenset()

    def push(self, time_s: float, pose: Pose) -> None:
        for part, landmarks in _PARTS.items():
            if part not in self._seen_s or pose.seen[landmarks].any():
                self._seen_s[part] = time_s
        self.hidden = frozenset(
            part for part, seen_s in self._seen_s.items() if time_s - seen_s > _HIDDEN_AFTER_S
        )


def framing_hint(hidden: frozenset[str], spec: ModelSpec) -> str:
    out_of_reach = [action for action in spec.actions if action.needs in hidden]
    if not out_of_reach:
        return ""
    parts = [part for part in _PARTS if any(action.needs == part for action in out_of_reach)]
    names = [action.name for action in out_of_reach]
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    shown = " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))
    return f"Step back to show your {shown} for {', '.join(names[:_NAMED])}{more}"
