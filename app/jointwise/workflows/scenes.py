"""What to draw at each moment of a recorded video."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from jointwise.pose.tracks import Track
from jointwise.recognition.joints import joints_at
from jointwise.recognition.repetitions import repetitions_by
from jointwise.recognition.segments import Segment
from jointwise.render.figures import Figure

_TRAIL_OFFSETS_S = np.linspace(-0.8, 0, 9)


def trail_of(track: Track, time_s: float) -> np.ndarray:
    return joints_at(track, time_s + _TRAIL_OFFSETS_S / track.time_scale)


class RecordedScenes:
    """Several tracks may be one person's."""

    def __init__(
        self, tracks: list[Track], segments: Iterable[Segment] = (), names: Mapping[int, str] | None = None
    ) -> None:
        self._tracks = tracks
        self._names = names or {}
        self._segments: dict[int, list[Segment]] = defaultdict(list)
        for segment in sorted(segments, key=lambda segment: segment.start_s):
            self._segments[segment.person].append(segment)

    def figures_at(self, time_s: float) -> list[Figure]:
        return [
            Figure(
                track.person,
                pose,
                self._action_at(track, time_s),
                self._names.get(track.person),
                trail=trail_of(track, time_s),
            )
            for track in self._tracks
            if (pose := track.pose_at(time_s))
        ]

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
