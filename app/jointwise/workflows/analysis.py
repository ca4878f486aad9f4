"""Everything known about one recorded video."""

from dataclasses import dataclass, replace

from jointwise.labels.result import Presence, Result
from jointwise.pose.tracks import Track
from jointwise.recognition.repetitions import with_repetitions
from jointwise.recognition.scores import PersonScores
from jointwise.recognition.segmenter import Selection, find_segments
from jointwise.recognition.segments import Segment
from jointwise.video.file import VideoInfo
from jtgraphformer.spec import ModelSpec


@dataclass(frozen=True)
class Analysis:
    """`tracks` and `scores` are in the same order. Segments come from the scores with no new pose work."""

    video: VideoInfo
    tracks: list[Track]
    scores: list[PersonScores]
    spec: ModelSpec

    def segments(self, selection: Selection | None = None) -> list[Segment]:
        segments = [
            with_repetitions(replace(segment, end_s=min(segment.end_s, self.video.duration_s)), track)
            for track, scores in zip(self.tracks, self.scores, strict=True)
            for segment in find_segments(scores, self.spec, selection or Selection())
        ]
        return sorted(segments, key=lambda segment: (segment.start_s, segment.person))

    def result(self, path: str, selection: Selection | None = None) -> Result:
        people = []
        for track, scores in zip(self.tracks, self.scores, strict=True):
            # Each pose stands for the step that follows it, as in a segment.
            end_s = min(float(scores.times_s[-1]) + 1 / scores.rate_hz, self.video.duration_s)
            people.append(Presence(track.person, track.start_s, end_s, track.tracked_s + end_s - track.end_s))
        return Result(path, self.video, people, self.segments(selection))
