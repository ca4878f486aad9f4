"""The JSON that `jointwise analyze` writes: one video a file."""

from itertools import count
from typing import Any

from jointwise.labels.formats.documents import json_text, number, optional_number, reading, words
from jointwise.labels.result import FORMAT
from jointwise.labels.sheet import MODEL, LabelFileError, Record, Sheet
from jointwise.video.file import VideoInfo


def recognises(document: Any) -> bool:
    return isinstance(document, dict) and "format" in document and "segments" in document


def read(document: Any) -> Sheet:
    with reading("the result"):
        if number(document["format"]) > FORMAT:
            raise LabelFileError("it was made by a newer Jointwise. Upgrade to read it.")
        video = document.get("video") or {}
        path, info = words(video.get("path")), None
        if video.get("width"):
            size = (int(number(video[side])) for side in ("width", "height"))
            info = VideoInfo(number(video["duration_s"]), *size)  # type: ignore[arg-type]
        names = {words(each["person"]): words(each.get("name")) for each in document.get("people") or []}
        segments = list(document["segments"])
    sheet = Sheet(videos={path: info})
    for index, segment in enumerate(segments, 1):
        with reading(f"segment {index}"):
            person = words(segment.get("person"))
            sheet.records.append(
                Record(
                    path,
                    words(segment["action"]),
                    number(segment["start_s"]),
                    number(segment["end_s"]),
                    names.get(person) or person,
                    optional_number(segment.get("confidence")),
                    words(segment.get("source", MODEL)),
                )
            )
    return sheet


def write(sheet: Sheet) -> str:
    path, numbers = sheet.only_video(), _person_numbers(sheet.records)
    info = sheet.videos.get(path)
    segments: list[dict[str, Any]] = [
        {
            "person": numbers.get(record.person),
            "action": record.action,
            "start_s": round(record.start_s, 3),
            "end_s": round(sheet.end_of(record), 3),
            "confidence": record.confidence and round(record.confidence, 3),
            "source": record.source,
        }
        for record in sheet.records
    ]
    people = {
        own: {"person": own} | ({} if name == str(own) else {"name": name}) for name, own in numbers.items()
    }
    for segment in segments:
        if person := people.get(segment["person"]):
            person["start_s"] = min(person.get("start_s", segment["start_s"]), segment["start_s"])
            person["end_s"] = max(person.get("end_s", segment["end_s"]), segment["end_s"])
    video = {"path": path, "duration_s": round(sheet.duration_s(path, sheet.records), 3)}
    video |= {"width": info and info.width, "height": info and info.height}
    return json_text(
        {"format": FORMAT, "video": video, "people": list(people.values()), "segments": segments}
    )


def _person_numbers(records: list[Record]) -> dict[str, int]:
    """People are numbers in a result, so each name gets one that is free."""
    names = [name for name in dict.fromkeys(record.person for record in records) if name]
    own = {name: int(name) for name in names if name.isdecimal() and name == str(int(name))}
    taken = set(own.values())
    free = (number for number in count(1) if number not in taken)
    return {name: own[name] if name in own else next(free) for name in names}
