"""Reading and writing label files of any format."""

import math
from pathlib import Path

from jointwise.labels.file_names import distinct, path_below
from jointwise.labels.formats import activitynet, boris, elan, label_studio, own_csv, results, webvtt
from jointwise.labels.formats.documents import parse_json
from jointwise.labels.formats.names import ONE_VIDEO_A_FILE, READABLE, SUFFIXES, Format, format_of
from jointwise.labels.formats.tables import DELIMITERS, column_key, first_rows
from jointwise.labels.sheet import LabelFileError, Sheet
from jtgraphformer.files import replacing

MAX_FILE_BYTES = 128 * 2**20
_NO_PLACE_FOR = {
    Format.ELAN: ("confidence", "source"),
    Format.BORIS: ("confidence", "source"),
    Format.ACTIVITYNET: ("person",),
    Format.WEBVTT: ("confidence", "source"),
}


class RateNeededError(LabelFileError):
    """The format counts frames, and the rate is not in the file."""


def read_labels(path: Path, form: Format | None = None, rate_hz: float | None = None) -> Sheet:
    """With no `form`, the content tells it."""
    if not path.is_file():
        raise LabelFileError(f"{path} is not a file. Check the path.")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise LabelFileError(f"{path} is too large for a label file; the limit is 128 MiB. Split it.")
    try:
        return parse_labels(path.read_bytes().decode("utf-8-sig"), form, rate_hz)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise LabelFileError(
            f'{path}: line {line} is not UTF-8 text. Save it as UTF-8 ("CSV UTF-8" in a spreadsheet).'
        ) from error
    except LabelFileError as error:
        raise type(error)(f"{path}: {error}") from error


def parse_labels(text: str, form: Format | None = None, rate_hz: float | None = None) -> Sheet:
    if form and form not in READABLE:
        raise LabelFileError(f"{form} can only be written. Jointwise reads {', '.join(READABLE)}.")
    if not text.strip():
        raise LabelFileError("it is empty. Export it again.")
    if "\0" in text:
        raise LabelFileError("it is not UTF-8 text. Export the labels as CSV, JSON or EAF in UTF-8.")
    form = form or _text_format(text)
    if form in (Format.CSV, Format.BORIS, Format.ELAN):
        return {Format.CSV: own_csv.read, Format.BORIS: boris.read, Format.ELAN: elan.read}[form](text)
    document = parse_json(text)
    if form == Format.JSON or (form is None and results.recognises(document)):
        return results.read(document)
    if form == Format.LABEL_STUDIO or label_studio.recognises(document):
        return label_studio.read(document, _told(rate_hz))
    raise LabelFileError(
        "this JSON is neither a Jointwise result nor a Label Studio export (choose JSON there, not JSON-MIN)."
    )


def _text_format(text: str) -> Format | None:
    """None is JSON, which has to be parsed before more can be said."""
    if own_csv.recognises(text):
        return Format.CSV
    if boris.recognises(text):
        return Format.BORIS
    if (first := text.lstrip()[0]) in "<[{":
        return Format.ELAN if first == "<" else None
    needed = {"action": "action", "starts": "start_s", "ends": "end_s"}
    for line, cells in (row for delimiter in DELIMITERS for row in first_rows(text, delimiter)):
        absent = [name for key, name in needed.items() if key not in map(column_key, cells)]
        if len(absent) < len(needed):
            raise LabelFileError(
                f"line {line}: the header has no {' and no '.join(absent)}. Add what it lacks."
            )
    raise LabelFileError(
        f"it is in none of the formats {', '.join(READABLE)}. "
        "A CSV needs a header with action, start_s and end_s."
    )


def _told(rate_hz: float | None) -> float:
    if rate_hz is None:
        raise RateNeededError(
            "Label Studio counts frames at its project's frame rate, which is 24 unless it was set and need "
            "not be the video's. Give that rate with --fps."
        )
    if not (math.isfinite(rate_hz) and 0.01 <= rate_hz <= 10_000):
        raise LabelFileError(f"{rate_hz:g} is not a frame rate. Give one such as 24 or 29.97.")
    return rate_hz


def labels_text(sheet: Sheet, form: Format, rate_hz: float | None = None, delimiter: str = ",") -> str:
    if form == Format.LABEL_STUDIO:
        return label_studio.write(sheet, _told(rate_hz))
    if form == Format.BORIS:
        return boris.write(sheet, delimiter)
    writers = {Format.CSV: own_csv.write, Format.JSON: results.write, Format.ELAN: elan.write}
    return (writers | {Format.ACTIVITYNET: activitynet.write, Format.WEBVTT: webvtt.write})[form](sheet)


def write_labels(
    sheet: Sheet, out: Path, form: Format | None = None, rate_hz: float | None = None
) -> list[str]:
    """Write `out` whole or not at all, and return notes for the user. With no `form`, the suffix tells it.

    For a format that holds one video, `out` may be a folder, which gets a file for each.
    """
    form = form or format_of(out)
    if form is None:
        raise LabelFileError(f"The name {out.name} does not tell a format. Choose one with --to.")
    groups = sheet.by_video()
    if form in ONE_VIDEO_A_FILE and (out.is_dir() or not out.suffix):
        names = distinct(path_below(video) for video in groups)
        parts = {
            out / f"{name}{SUFFIXES[form]}": Sheet(records, {video: sheet.videos.get(video)})
            for name, (video, records) in zip(names, groups.items(), strict=True)
        }
    elif form in ONE_VIDEO_A_FILE and len(groups) > 1:
        raise LabelFileError(
            f"One {form} file holds one video, and these labels are of {len(groups)}. "
            f"Name a folder to get a file for each: {out.with_suffix('')} --to {form}"
        )
    elif out.is_dir():
        raise LabelFileError(f"{out} is a folder. Name a file in it.")
    else:
        parts = {out: sheet}
    delimiter = "\t" if out.suffix.lower() == ".tsv" else ","
    texts = {path: labels_text(part, form, rate_hz, delimiter) for path, part in parts.items()}
    for path, text in texts.items():
        with replacing(path) as partial:
            partial.write_bytes(text.encode(errors="replace"))
    lost = [name for name in _NO_PLACE_FOR.get(form, ()) if any(getattr(r, name) for r in sheet.records)]
    return [f"The {form} format has no place for each label's {' or '.join(lost)}."] if lost else []
