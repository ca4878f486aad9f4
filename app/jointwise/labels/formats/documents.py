"""JSON from other programs, whose every field may be missing or of another type."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from jointwise.labels.sheet import LabelFileError

MAX_DEPTH = 64
TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep, which no label file is. Check the path."


def parse_json(text: str) -> Any:
    try:
        document = json.loads(text)
    except RecursionError as error:
        raise LabelFileError(TOO_DEEP) from error
    except json.JSONDecodeError as error:
        raise LabelFileError(
            f"line {error.lineno}: not valid JSON ({error.msg}). Export it again."
        ) from error
    except ValueError as error:
        raise LabelFileError("it holds a number with thousands of digits. Export it again.") from error
    level = [document]
    for _ in range(MAX_DEPTH + 1):
        inner = (each.values() if isinstance(each, dict) else each for each in level if _nests(each))
        level = [child for children in inner for child in children]
    if level:
        raise LabelFileError(TOO_DEEP)
    return document


def _nests(value: object) -> bool:
    return isinstance(value, dict | list)


def json_text(document: object) -> str:
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


@contextmanager
def reading(place: str) -> Iterator[None]:
    """Turns whatever a wrong shape raises into a message that says where it is."""
    try:
        yield
    except KeyError as error:
        raise LabelFileError(f"{place}: {error} is missing. Correct it or export it again.") from error
    except (ValueError, OverflowError) as error:
        raise LabelFileError(f"{place}: {error}. Correct it or export it again.") from error
    except (AttributeError, IndexError, TypeError) as error:
        raise LabelFileError(f"{place} does not have the format's shape. Export it again.") from error


def number(value: Any) -> float:
    if not isinstance(value, bool):
        with suppress(TypeError, ValueError):
            return float(value)
    raise ValueError(f"{json.dumps(value)[:40]} is not a number")


def optional_number(value: Any) -> float | None:
    return None if value is None else number(value)


def words(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float | None):
        raise ValueError(f"{json.dumps(value)[:40]} is not a name")
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
