"""The two tables of a batch."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from jointwise.labels.result import Result
from jtgraphformer.files import replacing

_SEGMENT_COLUMNS = ["video", "person", "action", "start_s", "end_s", "confidence", "source"]
_SUMMARY_COLUMNS = [
    "video",
    "person",
    "action",
    "bouts",
    "repetitions",
    "seconds",
    "seconds_tracked",
    "status",
]


def write_tables(results: dict[str, Result | None], out: Path) -> None:
    """`results` is by the video's name, with None for one that failed."""
    segments = [
        [name, each.person, each.action, each.start_s, each.end_s, each.confidence, "model"]
        for name, result in results.items()
        for each in (result.segments if result else [])
    ]
    summary = [[name, *row] for name, result in results.items() for row in _summary_rows(result)]
    for name, rows in (
        ("segments.csv", [_SEGMENT_COLUMNS, *segments]),
        ("summary.csv", [_SUMMARY_COLUMNS, *summary]),
    ):
        with replacing(out / name) as partial, partial.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)


def _summary_rows(result: Result | None) -> Iterator[list[object]]:
    """Every video and every person gets a row, so that "nobody seen" differs from "did nothing"."""
    if result is None:
        yield [None, None, None, None, None, None, "failed"]
        return
    status = "partial" if result.video.partial else "whole"
    if not result.people:
        yield [None, None, 0, None, 0.0, 0.0, status]
    bouts: dict[int, dict[str, list]] = defaultdict(lambda: defaultdict(list))
    for segment in result.segments:
        bouts[segment.person][segment.action].append(segment)
    for presence in result.people:
        tracked_s = round(presence.tracked_s * result.time_scale, 3)
        for action, segments in sorted(bouts[presence.person].items()) or [("", [])]:
            counts = [each.repetitions for each in segments if each.repetitions is not None]
            seconds = round(sum(each.end_s - each.start_s for each in segments) * result.time_scale, 3)
            yield [
                presence.person,
                action,
                len(segments),
                sum(counts) if counts else None,
                seconds,
                tracked_s,
                status,
            ]
