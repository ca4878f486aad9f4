"""The result of analysing one video, and its JSON form."""

import json
from dataclasses import asdict, dataclass

from jointwise.recognition.segments import Segment
from jointwise.video.file import VideoInfo

FORMAT = 1


@dataclass(frozen=True)
class Presence:
    """`tracked_s` leaves out the moments between start and end when the person was not seen."""

    person: int
    start_s: float
    end_s: float
    tracked_s: float


@dataclass(frozen=True)
class Result:
    path: str
    video: VideoInfo
    people: list[Presence]
    segments: list[Segment]

    def to_json(self) -> str:
        document = {
            "format": FORMAT,
            "video": {"path": self.path, **_fields(self.video)},
            "people": [_fields(person) for person in self.people],
            "segments": [_fields(segment) for segment in self.segments],
        }
        return json.dumps(document, indent=1) + "\n"


def _fields(record: VideoInfo | Presence | Segment) -> dict[str, object]:
    known = ((name, value) for name, value in asdict(record).items() if value is not None)
    return {name: round(value, 3) if isinstance(value, float) else value for name, value in known}
