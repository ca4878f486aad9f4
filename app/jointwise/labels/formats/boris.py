"""BORIS aggregated events, in the layouts of versions 7 to 9."""

import re

from jointwise.labels.formats.numbers import Numbers, is_missing
from jointwise.labels.formats.tables import (
    DELIMITERS,
    Header,
    column_key,
    csv_text,
    first_rows,
    line_error,
    split_rows,
)
from jointwise.labels.sheet import LabelFileError, Record, Sheet

_NO_SUBJECT = "No focal subject"
_TYPES = ("STATE", "POINT")
_KEYS = ("observationid", "source", "mediadurations", "mediafilename", "totallength", "subject", "behavior")
_ALIASES = {"mediafile": "mediafilename", "behaviour": "behavior"}
_COLUMNS = (
    *("Observation id", "Observation date", "Description", "Observation type", "Source", "Time offset (s)"),
    *("Media duration (s)", "FPS (frame/s)", "Subject", "Behavior", "Behavioral category", "Behavior type"),
    *("Start (s)", "Stop (s)", "Duration (s)", "Media file name", "Comment start", "Comment stop"),
)
_Rows = list[tuple[int, dict[str, str]]]


def _header(text: str) -> Header | None:
    return Header.find(text, {"behavior", "starts", "stops"}, _ALIASES)


def _type_column(cells: list[str]) -> int | None:
    """In a file with no header, the other columns are counted from the behaviour's type."""
    return next((i for i in range(len(cells) - 3, 8, -1) if cells[i] in _TYPES), None)


def _headless_delimiter(text: str) -> str | None:
    return next((d for d in DELIMITERS if any(_type_column(cells) for _, cells in first_rows(text, d))), None)


def recognises(text: str) -> bool:
    return bool(_header(text) or _headless_delimiter(text))


def _headless_rows(text: str, delimiter: str) -> _Rows:
    rows = []
    for line, cells in split_rows(text, delimiter):
        if (kind := _type_column(cells)) is None:
            raise line_error(line, "it has no STATE or POINT where BORIS puts it")
        # Later versions put a description before the media file, whose length follows it.
        media = 2 if re.fullmatch(r"[\d.,]+", cells[3]) else 3
        places = {"observationid": 0, "mediafilename": media, "totallength": media + 1, "subject": kind - 4}
        places |= {"behavior": kind - 3, "modifiers": kind - 1, "starts": kind + 1, "stops": kind + 2}
        rows.append((line, dict.fromkeys(_KEYS, "") | {key: cells[place] for key, place in places.items()}))
    return rows


def read(text: str) -> Sheet:
    if header := _header(text):
        delimiter, rows = header.delimiter, header.rows(text, (*_KEYS, "starts", "stops"))
    elif delimiter := _headless_delimiter(text) or "":
        rows = _headless_rows(text, delimiter)
    else:
        raise LabelFileError(
            "it has no Behavior, Start (s) and Stop (s). In BORIS, export aggregated events."
        )
    # BORIS always writes three decimals, and never groups digits.
    numbers = Numbers(["0.5", "0,5"], delimiter)
    chains: dict[str, dict[str, None]] = {}
    for _, row in rows:
        chains.setdefault(row["observationid"], {})[row["mediafilename"]] = None
    sheet = Sheet()
    for line, row in rows:
        try:
            sheet.records += _records(row, numbers, list(chains[row["observationid"]]))
        except ValueError as error:
            raise line_error(line, error) from error
    if any(row["totallength"] and row["mediafilename"] != "LIVE" for _, row in rows):
        sheet.notes.append(
            "This older layout gives no length for each video. Where an observation chains several, times "
            "count from the start of the first. BORIS 9 exports what is needed to split them."
        )
    remarks = [
        f"line {line}"
        for line, row in rows
        if any(key.startswith(("modifier", "comment")) and not is_missing(cell) for key, cell in row.items())
    ]
    sheet.note_passed_over("modifiers and comments", remarks)
    return sheet


def _records(row: dict[str, str], numbers: Numbers, seen_files: list[str]) -> list[Record]:
    start_s, end_s = numbers.seconds(row["starts"], "start"), numbers.seconds(row["stops"], "stop")
    nobody = row["subject"] == "NA" or column_key(row["subject"]) == column_key(_NO_SUBJECT)
    person = "" if nobody else row["subject"]
    video = row["mediafilename"]
    if video in ("", "NA", "LIVE"):
        video = row["observationid"]

    def record(video: str, start_s: float, end_s: float) -> Record:
        return Record(video, row["behavior"], round(start_s, 3), round(end_s, 3), person, None, "boris")

    whole = record(video, start_s, end_s)
    # Other players show the same scene from elsewhere; the first one carries the clock.
    lengths = row["mediadurations"].split("|")[0].split(";")
    files = re.split(r"[|;\s]*player #\d+:", row["source"])[1:2]
    files = files[0].split(";") if files else []
    if len(files) < 2 or len(lengths) < len(files):
        chained = len(seen_files) > 1 and video != seen_files[0] and not row["mediadurations"]
        return [record(" + ".join(seen_files), start_s, end_s) if chained else whole]
    pieces, offset_s = [], 0.0
    for index, (name, length) in enumerate(zip(files, lengths, strict=False)):
        until_s = (
            offset_s + numbers.seconds(length, "media duration") if index < len(files) - 1 else end_s + 1
        )
        until_s = round(until_s, 3)
        if start_s < until_s and (end_s > offset_s or start_s >= offset_s):
            pieces.append(record(name, max(start_s - offset_s, 0), min(end_s, until_s) - offset_s))
        offset_s = until_s
    return pieces


def write(sheet: Sheet, delimiter: str = ",") -> str:
    """One observation a video."""

    def row(record: Record) -> tuple[object, ...]:
        start_s, end_s = round(float(record.start_s), 3), round(float(sheet.end_of(record)), 3)
        info, point = sheet.videos.get(record.video), start_s == end_s
        return (
            *(record.video, "", "", "Media file", f"player #1:{record.video}", 0.0),
            *(info.duration_s if info else "NA", "NA", record.person or _NO_SUBJECT, record.action),
            *("Not defined", _TYPES[point], start_s, end_s, "NA" if point else end_s - start_s),
            *(record.video, "", ""),
        )

    return csv_text(_COLUMNS, map(row, sheet.records), delimiter)
