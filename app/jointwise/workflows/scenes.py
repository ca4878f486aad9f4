"""What to draw at each moment of a recorded video."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from jointwise.pose.tracks import Track
from jointwise.recognition.joints import joints_at
from jointwise.recognition.repetitions import repetitions_by
from jointwise.recognition.segments import Segment
from jointwise.render.figures import Figure
lazy from jointwise.recognition.classifier import Classifier
lazy from jointwise.recognition.evidence import RECENT_S, joint_evidence

_EVIDENCE_HZ = 4
_TRAIL_OFFSETS_S = np.linspace(-0.8, 0, 9)


def trail_of(track: Track, time_s: float) -> np.ndarray:
    return joints_at(track, time_s + _TRAIL_OFFSETS_S / track.time_scale)


class RecordedScenes:
    """Several tracks may be one person's. With a `classifier`, figures that act carry their evidence."""

    def __init__(
        self,
        tracks: list[Track],
        segments: Iterable[Segment] = (),
        names: Mapping[int, str] | None = None,
        classifier: Classifier | None = None,
    ) -> None:
        self._classifier = classifier
        self._evidence = lru_cache(256)(self._find_evidence)
        self._tracks = tracks
        self._names = names or {}
        self._segments: dict[int, list[Segment]] = defaultdict(list)
        for segment in sorted(segments, key=lambda segment: segment.start_s):
            self._segments[segment.person].append(segment)

    def figures_at(self, time_s: float) -> list[Figure]:
        figures = []
        for track in self._tracks:
            if pose := track.pose_at(time_s):
                action, name = self._action_at(track, time_s), self._names.get(track.person)
                evidence = (
                    self._evidence(track, action.action, round(time_s * _EVIDENCE_HZ)) if action else None
                )
                figures.append(Figure(track.person, pose, action, name, evidence, trail_of(track, time_s)))
        return figures

    def _find_evidence(self, track: Track, action: str, tick: int) -> np.ndarray | None:
        if self._classifier is None:
            return None

        spec = self._classifier.spec
        # The moments that the evidence covers are centred on this one.
        offsets_s = np.arange(1 - spec.window_frames, 1) / spec.rate_hz + RECENT_S / 2
        window = joints_at(track, tick / _EVIDENCE_HZ + offsets_s / track.time_scale)
        return joint_evidence(self._classifier, window[None], [action])[0]

    def _action_at(self, track: Track, time_s: float) -> Segment | None:
        segments = self._segments[track.person]
        index = bisect_right(segments, time_s + 1e-6, key=lambda segment: segment.start_s) - 1
        if index < 0 or time_s >= segments[index].end_s:
            return None
        segment = segments[index]
        return (
            replace(segment, repetitions=repetitions_by(segment, track, time_s))
            if segment.repetitions
            else segment
        )
