"""Times and confidences as people type them."""

import re
import unicodedata
from collections.abc import Iterable

_MISSING = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "-", "–", "—"})
_PLAIN = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[., '’])\d{3}((?P=mark)\d{3})*(?!(?P=mark))([.,]\d+)?")
_EITHER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_CLOCK = re.compile(r"(?:(\d+):(?=[0-5]?\d:))?(\d+):([0-5]?\d(?:[.,]\d+)?)")
_SECONDS_UNIT = re.compile(r"\s*(s|secs?|seconds?)$", re.IGNORECASE)


def is_missing(cell: str) -> bool:
    return cell in _MISSING


class Numbers:
    """Reads the numbers of one table. "1,250" alone has two meanings, so all of its cells are consulted."""

    def __init__(self, cells: Iterable[str], delimiter: str) -> None:
        telling = (_SECONDS_UNIT.sub("", cell) for cell in cells)
        marks = (re.search(r"([.,])\d+\s*%?$", cell) for cell in telling if not _EITHER.fullmatch(cell))
        self._decimal_marks = {mark[1] for mark in marks if mark} or {".", "," if delimiter == ";" else "."}

    def seconds(self, cell: str, name: str) -> float:
        text = _SECONDS_UNIT.sub("", unicodedata.normalize("NFKC", cell))
        if clock := _CLOCK.fullmatch(text):
            return 3600 * float(clock[1] or 0) + 60 * float(clock[2]) + float(clock[3].replace(",", "."))
        if not cell:
            raise ValueError(f"the {name} is empty")
        return self._number(text, f'the {name} "{cell[:40]}" is not a time such as 62.5 or 1:02.5')

    def share(self, cell: str, name: str) -> float | None:
        if is_missing(cell):
            return None
        number = self._number(cell.removesuffix("%").strip(), f'the {name} "{cell[:40]}" is not a number')
        return number / 100 if cell.endswith("%") else number

    def _number(self, text: str, complaint: str) -> float:
        if (either := _EITHER.fullmatch(text)) and either[1] not in self._decimal_marks:
            whole, small = text.replace(either[1], ""), text + "0"
            raise ValueError(
                f'"{text}" could be {whole} or a little over {text[:-4]}; write {whole} or {small}'
            )
        if not either and (grouped := _GROUPED.fullmatch(text)):
            text = text.replace(grouped["mark"], "")
        if not _PLAIN.fullmatch(text):
            raise ValueError(complaint)
        return float(text.replace(",", "."))
