"""The project's own CSV."""

from jointwise.labels.formats.numbers import Numbers, is_missing
from jointwise.labels.formats.tables import Header, csv_text, line_error
from jointwise.labels.sheet import LabelFileError, Record, Sheet

COLUMNS = ("video", "person", "action", "start_s", "end_s", "confidence", "source")
_KEYS = ("video", "person", "action", "starts", "ends", "confidence", "source")
_ALIASES = {
    **dict.fromkeys(("file", "filename", "path", "clip"), "video"),
    **dict.fromkeys(("label",), "action"),
    **dict.fromkeys(("start", "starttime", "startsec", "startseconds"), "starts"),
    **dict.fromkeys(("end", "endtime", "endsec", "endseconds", "stop", "stops"), "ends"),
}


def _header(text: str) -> Header | None:
    return Header.find(text, {"action", "starts", "ends"}, _ALIASES)


def recognises(text: str) -> bool:
    return _header(text) is not None


def read(text: str) -> Sheet:
    if (header := _header(text)) is None:
        raise LabelFileError("no line names the columns action, start_s and end_s. Add that header.")
    rows = header.rows(text, _KEYS)
    numeric = (row[key] for _, row in rows for key in ("starts", "ends", "confidence"))
    numbers = Numbers(numeric, header.delimiter)
    sheet = Sheet()
    for line, row in rows:
        try:
            sheet.records.append(_record(row, numbers))
        except ValueError as error:
            raise line_error(line, error) from error
    unread = [
        cell or "one with no name"
        for cell, key in zip(header.cells, header.keys, strict=True)
        if key not in _KEYS and any(row.get(key) for _, row in rows)
    ]
    sheet.note_passed_over("columns that are not part of a label", unread)
    return sheet


def _record(row: dict[str, str], numbers: Numbers) -> Record:
    # Without a video, a row with no times is more likely a remark than a label.
    whole = row["video"] and not row["starts"] and not row["ends"]
    start_s = 0.0 if whole else numbers.seconds(row["starts"], "start")
    end_s = None if whole else numbers.seconds(row["ends"], "end")
    confidence = numbers.share(row["confidence"], "confidence")
    person = "" if is_missing(row["person"]) else row["person"]
    if person.endswith(".0") and person[:-2].isdecimal():  # pandas, for a column with gaps
        person = person[:-2]
    return Record(row["video"], row["action"], start_s, end_s, person, confidence, row["source"])


def write(sheet: Sheet) -> str:
    def row(record: Record) -> tuple[object, ...]:
        timed = record.end_s is not None or sheet.videos.get(record.video)
        times = (float(record.start_s), float(sheet.end_of(record))) if timed else (None, None)
        return (record.video, record.person, record.action, *times, record.confidence, record.source)

    return csv_text(COLUMNS, map(row, sheet.records))
