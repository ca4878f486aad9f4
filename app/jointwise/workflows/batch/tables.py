"""The two tables of a batch."""

import math
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from jointwise.labels.files import write_labels
from jointwise.labels.formats.tables import csv_text
from jointwise.labels.result import Result
from jointwise.labels.sheet import Sheet
from jointwise.recognition.segments import Segment
from jtgraphformer.files import replacing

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
    write_labels(Sheet.of_results(filter(None, results.values())), out / "segments.csv")
    rows = ([name, *row] for name, result in results.items() for row in _summary_rows(result))
    with replacing(out / "summary.csv") as partial:
        partial.write_bytes(csv_text(_SUMMARY_COLUMNS, rows).encode(errors="replace"))


def _summary_rows(result: Result | None) -> Iterator[list[object]]:
    """Every video and every person gets a row, so that "nobody seen" differs from "did nothing"."""
    if result is None:
        yield [None, None, None, None, None, None, "failed"]
        return
    status = "partial" if result.video.partial else "whole"
    if not result.people:
        yield [None, None, 0, None, 0.0, 0.0, status]
    bouts: dict[int, dict[str, list[Segment]]] = defaultdict(lambda: defaultdict(list))
    for segment in result.segments:
        bouts[segment.person][segment.action].append(segment)
    for presence in result.people:
        tracked_s = presence.tracked_s * result.time_scale
        for action, segments in sorted(bouts[presence.person].items()) or [("", [])]:
            counts = [each.repetitions for each in segments if each.repetitions is not None]
            seconds = math.fsum(each.end_s - each.start_s for each in segments) * result.time_scale
            yield [
                presence.person,
                action,
                len(segments),
                sum(counts) if counts else None,
                seconds,
                tracked_s,
                status,
            ]
