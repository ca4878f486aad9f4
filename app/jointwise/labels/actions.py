"""Edits to a folder's list of actions."""

from collections.abc import Iterable

from jointwise.errors import JointwiseError
from jointwise.labels.label import NOTHING
from jointwise.labels.sheet import MAX_NAME_CHARACTERS, tidy_name
from jointwise.labels.store.journal import Edit

# Given out in this order. The other letters are commands.
ACTION_KEYS = "123456789QWERTYU"


def checked_name(text: str) -> str:
    name = tidy_name(text)
    if not 0 < len(name) <= MAX_NAME_CHARACTERS:
        raise JointwiseError(f"An action needs a name of 1 to {MAX_NAME_CHARACTERS} characters.")
    return NOTHING if name.casefold() == NOTHING else name


def add_actions(edit: Edit, names: Iterable[str]) -> None:
    keys = {row["name"]: row["key"] for row in edit.database.run("SELECT * FROM actions")}
    for name in map(checked_name, names):
        if name != NOTHING and name not in keys:
            keys[name] = next((key for key in ACTION_KEYS if key not in keys.values()), "")
            edit.insert("actions", {"name": name, "key": keys[name]})
            for id_ in _ids(edit, "renames", "old", name):
                edit.delete("renames", id_)


def rename_action(edit: Edit, old: str, new: str) -> None:
    """Where `new` exists already, the two are merged."""
    if (new := checked_name(new)) == old:
        return
    merging = new == NOTHING or _ids(edit, "actions", "name", new)
    for id_ in _ids(edit, "actions", "name", old):
        if merging:
            edit.delete("actions", id_)
        else:
            edit.update("actions", id_, {"name": new})
    for id_ in _ids(edit, "labels", "action", old):
        edit.update("labels", id_, {"action": new})
    for id_ in _ids(edit, "renames", "old", new):
        edit.delete("renames", id_)
    for id_ in _ids(edit, "renames", "new", old):
        edit.update("renames", id_, {"new": new})
    edit.insert("renames", {"old": old, "new": new})


def remove_action(edit: Edit, name: str) -> None:
    """With its labels."""
    for table, column in (("labels", "action"), ("actions", "name"), ("renames", "new")):
        for id_ in _ids(edit, table, column, name):
            edit.delete(table, id_)


def give_key(edit: Edit, name: str, key: str) -> None:
    """The action that had the key gets this one's in exchange."""
    for row in edit.database.run("SELECT * FROM actions WHERE name = ?", [name]):
        for id_ in _ids(edit, "actions", "key", key):
            edit.update("actions", id_, {"key": row["key"]})
        edit.update("actions", row["id"], {"key": key})


def _ids(edit: Edit, table: str, column: str, value: str) -> list[int]:
    return [row["id"] for row in edit.database.run(f"SELECT id FROM {table} WHERE {column} = ?", [value])]
