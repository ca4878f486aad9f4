"""The result of analysing one video, and its JSON form."""

import json
import math
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, Self, get_args, get_type_hints

from jointwise.errors import JointwiseError
from jointwise.recognition.segments import Segment
from jointwise.video.file import VideoInfo

FORMAT = 1
MAX_FILE_BYTES = 256 * 2**20


class ResultFileError(JointwiseError):
    """A file is no result that this version can read."""


@dataclass(frozen=True)
class Presence:
    """`tracked_s` leaves out the moments between start and end when the person was not seen."""

    person: int
    start_s: float
    end_s: float
    tracked_s: float
    name: str | None = None


@dataclass(frozen=True)
class Provenance:
    """What a result was made from, so that a batch can tell whether it still holds.

    `location` is a digest of the video's full path, which would give away the user's folders.
    `extras` are the endings of the files that were written beside the result.
    """

    video_sha256: str
    video_bytes: int
    video_modified_ns: int
    location: str
    recipe: str
    extras: list


@dataclass(frozen=True)
class Result:
    """Times are the video's own. `time_scale` is the real seconds in one of them."""

    path: str
    video: VideoInfo
    people: list[Presence]
    segments: list[Segment]
    time_scale: float = 1.0
    made_from: Provenance | None = None

    def to_json(self) -> str:
        document = {
            "format": FORMAT,
            "video": {"path": self.path, **_fields(self.video), "time_scale": self.time_scale},
            "people": [_fields(person) for person in self.people],
            "segments": [_fields(segment) for segment in self.segments],
        }
        if self.made_from:
            document["made_from"] = _fields(self.made_from)
        return json.dumps(document, indent=1) + "\n"

    @classmethod
    def from_json(cls, text: str | bytes, name: object = "The result") -> Self:
        """Keys that a later version has added are passed over. `name` is for the messages."""
        try:
            document = json.loads(text)
            if document["format"] > FORMAT:
                raise ResultFileError(f"{name} was made by a newer Jointwise. Upgrade to read it.")
            video = document["video"]
            people = ({"tracked_s": each["end_s"] - each["start_s"]} | each for each in document["people"])
            return cls(
                _checked(video["path"], str),
                _record(VideoInfo, video),
                [_record(Presence, person) for person in people],
                [_record(Segment, segment) for segment in document["segments"]],
                _checked(video.get("time_scale", 1.0), float),
                _record(Provenance, document["made_from"]) if "made_from" in document else None,
            )
        except (AttributeError, KeyError, OverflowError, RecursionError, TypeError, ValueError) as error:
            raise ResultFileError(
                f"{name} is damaged or is not a Jointwise result. Analyse the video again."
            ) from error

    @classmethod
    def read(cls, path: str | Path) -> Self:
        if Path(path).stat().st_size > MAX_FILE_BYTES:
            raise ResultFileError(f"{path} is too large for a result; the limit is 256 MiB. Check the path.")
        return cls.from_json(Path(path).read_bytes(), path)


_TYPES = {kind: get_type_hints(kind) for kind in (VideoInfo, Presence, Segment, Provenance)}


def _fields(record: VideoInfo | Presence | Segment | Provenance) -> dict[str, object]:
    known = ((name, value) for name, value in asdict(record).items() if value is not None)
    return {name: round(value, 3) if isinstance(value, float) else value for name, value in known}


def _record[Record: (VideoInfo, Presence, Segment, Provenance)](
    kind: type[Record], entry: dict[str, Any]
) -> Record:
    names = (field.name for field in fields(kind) if field.name in entry)
    return kind(**{name: _checked(entry[name], _TYPES[kind][name]) for name in names})


def _checked(value: Any, kind: type) -> Any:
    if kind is float and isinstance(value, int | float) and math.isfinite(value):
        return float(value)
    if kind is float or not isinstance(value, get_args(kind) or kind):
        raise TypeError(f"Expected {kind}, not {value!r}.")
    return value
