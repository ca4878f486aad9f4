"""Type-ahead over the actions."""

from collections.abc import Iterable

from jointwise.labels.label import NOTHING
from jointwise.labels.sheet import tidy_name
from jointwise.workflows.labelling.editor import action_title


def choices(typed: str, own: Iterable[str], known: Iterable[str] = ()) -> list[str]:
    """In order: an exact match, the folder's `own` actions, the text as a new action, `known` ones."""
    own, text = [*own, NOTHING], tidy_name(typed)
    if not text:
        return own
    wanted = _plain(text)

    def matching(names: Iterable[str]) -> list[str]:
        found = (name for name in names if wanted in _plain(action_title(name)) or wanted == name)
        return sorted(found, key=lambda name: not _plain(name).startswith(wanted))

    found = matching(own), matching(name for name in known if name not in own)
    exact = [name for names in found for name in names if _plain(name) == wanted]
    return list(dict.fromkeys([*exact, *found[0], *([] if exact else [text]), *found[1]]))


def _plain(name: str) -> str:
    return name.casefold().replace("_", " ")
