"""Labels on their way between files: what every reader gives and every writer takes."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from jointwise.errors import JointwiseError
from jointwise.labels.result import Result
from jointwise.video.file import VideoInfo

# The source of whatever a model proposed and no person has confirmed.
MODEL = "model"
MAX_NAME_CHARACTERS = 1000
MAX_TIME_S = 1e6
# Control characters, lone surrogates and the two non-characters that XML forbids.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class LabelFileError(JointwiseError):
    """Labels cannot be read from a file, or do not fit the format asked for."""


def tidy_name(text: str) -> str:
    """One spelling for names that look alike: composed accents, single spaces, no control characters."""
    return unicodedata.normalize("NFC", " ".join(_UNPRINTABLE.sub(" ", text).split()))


@dataclass(frozen=True)
class Record:
    """`end_s` None is a label of the whole video. An empty `video`, `person` or `source` is not known.

    Bad values raise ValueError with the cause; a reader adds where it is.
    """

    video: str
    action: str
    start_s: float
    end_s: float | None
    person: str = ""
    confidence: float | None = None
    source: str = ""

    def __post_init__(self) -> None:
        for name in ("action", "person", "source"):
            if len(getattr(self, name)) > MAX_NAME_CHARACTERS:
                raise ValueError(f"the {name} is longer than {MAX_NAME_CHARACTERS} characters")
            object.__setattr__(self, name, tidy_name(getattr(self, name)))
        object.__setattr__(self, "video", _UNPRINTABLE.sub("\ufffd", self.video))
        if self.source.casefold() == MODEL:  # In any spelling, it must not pass for a person's label.
            object.__setattr__(self, "source", MODEL)
        if not self.action:
            raise ValueError("the action is empty")
        for time_s in (self.start_s, self.end_s or 0):
            if not 0 <= time_s <= MAX_TIME_S:
                raise ValueError(f"the time {time_s} is not between 0 and {MAX_TIME_S:.0f} seconds")
        if self.end_s is not None and self.end_s < self.start_s:
            raise ValueError(f"the end ({self.end_s:g} s) is before the start ({self.start_s:g} s)")
        if self.confidence is not None and not math.isfinite(self.confidence):
            raise ValueError(f"the confidence {self.confidence} is not a number")


@dataclass
class Sheet:
    """`videos` holds what is known of each video, which may have no record. `notes` are for the user."""

    records: list[Record] = field(default_factory=list)
    videos: dict[str, VideoInfo | None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of_results(cls, results: Iterable[Result]) -> Self:
        sheet = cls()
        for result in results:
            sheet.videos[result.path] = result.video
            sheet.records += (
                Record(result.path, s.action, s.start_s, s.end_s, str(s.person), s.confidence, MODEL)
                for s in result.segments
            )
        return sheet

    def by_video(self) -> dict[str, list[Record]]:
        groups: dict[str, list[Record]] = {video: [] for video in self.videos}
        for record in self.records:
            groups.setdefault(record.video, []).append(record)
        return groups

    def only_video(self) -> str:
        return next(iter(self.by_video()), "")

    def end_of(self, record: Record) -> float:
        if record.end_s is not None:
            return record.end_s
        if info := self.videos.get(record.video):
            return info.duration_s
        raise LabelFileError(
            f'"{record.action}" covers all of {record.video or "a video"}, whose length is not known. '
            "Give it a start and an end, or import the file with `jointwise label` and export it from there."
        )

    def duration_s(self, video: str, records: list[Record]) -> float:
        """The video's length or, where that is not known, the end of its last record."""
        info = self.videos.get(video)
        return info.duration_s if info else max(map(self.end_of, records), default=0.0)

    def note_passed_over(self, what: str, places: list[str]) -> None:
        if places:
            self.notes.append(f"Passed over {what}: {some_of(places)}.")


def some_of(names: list[str], most: int = 5) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
