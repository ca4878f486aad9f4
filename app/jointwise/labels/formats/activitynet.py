"""ActivityNet's JSON: predictions for what a model found, and ground truth for a person's labels."""

from collections import Counter
from pathlib import PurePosixPath

from jointwise.labels.formats.documents import json_text
from jointwise.labels.sheet import MODEL, Record, Sheet

_VERSION = "VERSION 1.3"


def write(sheet: Sheet) -> str:
    groups = sheet.by_video()
    stems = {video: video.removesuffix(PurePosixPath(video).suffix) for video in groups}
    uses = Counter([*stems.values(), *(video for video in groups if video != stems[video])])
    ids = {video: stem if uses[stem] == 1 else video for video, stem in stems.items()}

    def item(record: Record) -> dict[str, object]:
        return {"label": record.action, "segment": [round(record.start_s, 3), round(sheet.end_of(record), 3)]}

    if all(record.confidence is not None and record.source in (MODEL, "") for record in sheet.records):
        results = {
            ids[video]: [item(record) | {"score": round(record.confidence or 0.0, 3)} for record in records]
            for video, records in groups.items()
        }
        return json_text(
            {"version": _VERSION, "external_data": {"used": True, "details": "Jointwise"}, "results": results}
        )
    database = {
        ids[video]: {
            "duration": round(sheet.duration_s(video, records), 3),
            "subset": "validation",  # The subset that the evaluation reads by default.
            "annotations": [item(record) for record in records],
        }
        for video, records in groups.items()
    }
    return json_text({"version": _VERSION, "taxonomy": [], "database": database})
