"""Label Studio's timeline labels. Frames count from 1, and a range includes its end."""

import re
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from jointwise.labels.formats.documents import json_text, number, optional_number, reading, words
from jointwise.labels.sheet import MODEL, Record, Sheet

_PERSON = "person: "
_UPLOAD = re.compile(
    r"(?:^|/)upload/(?:\d+/)?(?:[0-9a-f]{8}-)?([^/]+)$"
    r"|^(?!\d{8})[0-9a-f]{8}-(?![0-9a-f]{4}-)([^/]+)$"  # A date or a UUID is the video's own.
)


def recognises(document: Any) -> bool:
    first = document[0] if isinstance(document, list) and document else document
    return first == [] or (isinstance(first, dict) and ("data" in first or "task" in first))


def read(document: Any, rate_hz: float) -> Sheet:
    sheet = Sheet()
    passed: dict[str, list[str]] = {}
    for index, task in enumerate(document if isinstance(document, list) else [document], 1):
        with reading(f"task {index}"):
            if "data" not in task and "task" in task:  # A webhook's payload.
                task = task["task"] | {"annotations": [task["annotation"]]}
            data = task["data"]
            video = _video_name(words(next(iter(data.values())) if len(data) == 1 else data["video"]))
            sheet.videos[video] = None
            for key, source in (("annotations", "label-studio"), ("predictions", MODEL)):
                # An export lists predictions by id alone unless it is asked for more.
                for version in (each for each in task.get(key) or [] if not isinstance(each, int)):
                    for item in version.get("result") or []:
                        records, flaw = _records(item, video, source, rate_hz)
                        if version.get("was_cancelled"):
                            records, flaw = [], "results of cancelled annotations"
                        sheet.records += records
                        if flaw:
                            passed.setdefault(flaw, []).append(f"task {index}")
    for flaw, places in passed.items():
        sheet.note_passed_over(flaw, places)
    return sheet


def _video_name(address: str) -> str:
    if "/local-files/?" in address:
        return parse_qs(address.partition("?")[2])["d"][0]
    if address.startswith(("http://", "https://", "/data/")):
        path = unquote(urlsplit(address).path)
        address = path if _UPLOAD.search(path) else address
    return upload[1] or upload[2] if (upload := _UPLOAD.search(address)) else address


def _records(item: Any, video: str, source: str, rate_hz: float) -> tuple[list[Record], str]:
    """The item's records, and what was wrong with any part of it that gave none."""
    value = item.get("value") or {}
    if not value.get("timelinelabels"):
        return [], "results that have no timeline label"
    ranges = value.get("ranges") or [{}]
    whole = [span for span in ranges if span.get("start") is not None and span.get("end") is not None]
    remarks = map(words, (item.get("meta") or {}).get("text") or [])
    person = next((text.removeprefix(_PERSON) for text in remarks if text.startswith(_PERSON)), "")
    labels = value["timelinelabels"]
    records = [
        Record(
            video,
            words(action),
            max(number(span["start"]) - 1, 0) / rate_hz,
            number(span["end"]) / rate_hz,
            person,
            optional_number(item.get("score")),
            source,
        )
        for span in whole
        for action in ([labels] if isinstance(labels, str) else labels)
    ]
    return records, "ranges without a start or an end" if len(whole) < len(ranges) else ""


def write(sheet: Sheet, rate_hz: float) -> str:
    def item(index: int, record: Record) -> dict[str, object]:
        start = round(record.start_s * rate_hz) + 1
        span = {"start": start, "end": max(round(sheet.end_of(record) * rate_hz), start)}
        fields: dict[str, object] = {"id": f"r{index}", "type": "timelinelabels"}
        fields |= {"from_name": "videoLabels", "to_name": "video"}
        fields["value"] = {"ranges": [span], "timelinelabels": [record.action]}
        if record.person:
            fields["meta"] = {"text": [_PERSON + record.person]}
        if record.confidence is not None:
            fields["score"] = round(record.confidence, 3)
        return fields

    tasks = []
    for video, records in sheet.by_video().items():
        task: dict[str, object] = {"data": {"video": video}}
        for key, by_model in (("annotations", False), ("predictions", True)):
            items = [
                item(i, record) for i, record in enumerate(records, 1) if (record.source == MODEL) == by_model
            ]
            task[key] = [{"result": items}] if items else []
        tasks.append(task)
    return json_text(tasks)
