"""Delimited text, as spreadsheets save it and as they can safely open it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Self

from jointwise.labels.sheet import LabelFileError

DELIMITERS = ",;\t|"
_HEADER_WITHIN_LINES = 50
# A spreadsheet would run such a cell. Leading apostrophes count too, so that the guard can be taken off.
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    """Text cells cannot run as formulas, floats have three decimals, and None is an empty cell."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter)
    writer.writerow(header)
    writer.writerows(map(_cell, row) for row in rows)
    text = out.getvalue()
    return text if text.isascii() else "\ufeff" + text  # Excel needs the mark to see UTF-8.


def _cell(value: object) -> object:
    if isinstance(value, str) and _FORMULA.match(value):
        return "'" + value
    return f"{value:.3f}" if isinstance(value, float) else value


def column_key(name: str) -> str:
    """`Start (s)`, `start_s` and `START S` are one column."""
    return re.sub(r"[\W_]+", "", name.casefold())


def split_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with the number of its first line."""
    # Strict parsing would also refuse a space after a closing quote, so an open quote is caught below.
    reader = csv.reader(io.StringIO(text + "\n", newline=""), delimiter=delimiter, skipinitialspace=True)
    last_line = len(re.findall(r"\r\n?|\n", text + "\n"))
    line = 1
    try:
        for raw in reader:
            if reader.line_num == last_line and raw and raw[-1].endswith("\n") and not text.endswith('"'):
                raise csv.Error("a quotation mark is never closed")
            cells = [cell.strip() for cell in raw]
            if any(cells):
                yield line, [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise line_error(line, f"{error}; look for a stray quotation mark") from error


def first_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Where a header may be. Each line stands alone, so a quotation mark in a title does no harm."""
    for number, line in enumerate(islice(io.StringIO(text[: 2**16], newline=""), _HEADER_WITHIN_LINES), 1):
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        yield number, [cell.strip() for cell in cells]


def line_error(line: int, cause: object) -> LabelFileError:
    return LabelFileError(f"line {line}: {cause}. Correct that line and try again.")


@dataclass(frozen=True)
class Header:
    """`keys` has a name for each column, after `aliases`."""

    line: int
    delimiter: str
    cells: list[str]
    keys: list[str]

    @classmethod
    def find(cls, text: str, needed: set[str], aliases: dict[str, str]) -> Self | None:
        """The first line with the needed columns. What is above it is a title."""
        for delimiter in DELIMITERS:
            for line, cells in first_rows(text, delimiter):
                own = [column_key(cell) for cell in cells]
                # An alias gives way to a column that has the proper name.
                keys = [key if aliases.get(key) in own else aliases.get(key, key) for key in own]
                if needed <= set(keys):
                    return cls(line, delimiter, cells, keys)
        return None

    def rows(self, text: str, used: Iterable[str]) -> list[tuple[int, dict[str, str]]]:
        """The rows below it by column, with "" for each `used` column that is absent."""
        empty = dict.fromkeys(used, "")
        for key in empty:
            if self.keys.count(key) > 1:
                twins = [cell for cell, own in zip(self.cells, self.keys, strict=True) if own == key]
                raise line_error(self.line, f"the columns {' and '.join(twins)} mean the same; keep one")
        lines = io.StringIO(text, newline="")
        body = "\n" * self.line + "".join(islice(lines, self.line, None))
        rows = []
        for line, cells in split_rows(body, self.delimiter):
            if cells == self.cells:  # Files joined end to end repeat it.
                continue
            if any(cells[len(self.keys) :]):
                raise line_error(line, f"it has {len(cells)} cells, but the header has {len(self.keys)}")
            rows.append((line, empty | dict(zip(self.keys, cells, strict=False))))
        return rows
