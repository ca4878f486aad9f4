"""WebVTT subtitles: one video a file."""

from html import escape

from jointwise.labels.sheet import Sheet


def write(sheet: Sheet) -> str:
    cues = ["WEBVTT"]
    for record in sorted(sheet.records, key=lambda record: record.start_s):
        start_ms = round(1000 * record.start_s)
        end_ms = max(round(1000 * sheet.end_of(record)), start_ms + 1)  # A cue must end after it starts.
        who = f"Person {record.person}" if record.person.isdecimal() else record.person
        text = f"{who}: {record.action}" if who else record.action
        cues.append(f"{_timestamp(start_ms)} --> {_timestamp(end_ms)}\n{escape(text, quote=False)}")
    return "\n\n".join(cues) + "\n"


def _timestamp(time_ms: int) -> str:
    seconds, milliseconds = divmod(time_ms, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{milliseconds:03}"
