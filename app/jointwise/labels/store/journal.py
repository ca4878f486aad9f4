"""Changing rows so that the change can be taken back."""

import json
from dataclasses import dataclass, field
from typing import Any, Self

from jointwise.labels.label import Clip, Label
from jointwise.labels.store.database import SPAN_TABLES, Database, StoreError
from jointwise.labels.store.rows import label_fields, read_clip

_TABLES = (*SPAN_TABLES, "actions", "renames")
Row = dict[str, Any]


@dataclass(frozen=True)
class Change:
    """A row before and after. None means that it does not exist."""

    table: str
    before: Row | None
    after: Row | None

    def inverse(self) -> Change:
        return Change(self.table, self.after, self.before)


@dataclass
class Edit:
    """What one undo takes back. It is made inside a transaction, so what it reads is current."""

    database: Database
    description: str
    changes: list[Change] = field(default_factory=list)

    @classmethod
    def recorded(cls, database: Database, id_: int) -> Self | None:
        for row in database.run("SELECT * FROM edits WHERE id = ?", [id_]):
            try:
                return cls(
                    database, row["description"], [Change(*each) for each in json.loads(row["changes"])]
                )
            except (TypeError, ValueError) as error:
                raise database.damaged() from error
        return None

    def record(self) -> int:
        changes = json.dumps([[each.table, each.before, each.after] for each in self.changes])
        return self.database.insert("edits", {"description": self.description, "changes": changes})

    @property
    def videos(self) -> list[int]:
        rows = (change.after or change.before or {} for change in self.changes)
        return list(dict.fromkeys(row["video"] for row in rows if "video" in row))

    def clip(self, video: int) -> Clip:
        return read_clip(self.database, video)

    def add(self, video: int, label: Label, table: str = "labels") -> int:
        return self.insert(table, {"video": video, **label_fields(label)})

    def change(self, label: Label) -> None:
        self.update("labels", label.id, label_fields(label))

    def remove(self, label: Label) -> None:
        self.delete("labels", label.id)

    def insert(self, table: str, row: Row) -> int:
        id_ = self.database.insert(table, row)
        self.changes.append(Change(table, None, self._row(table, id_)))
        return id_

    def update(self, table: str, id_: int, fields: Row) -> None:
        if (before := self._row(table, id_)) and before | fields != before:
            self.database.update(table, id_, fields)
            self.changes.append(Change(table, before, self._row(table, id_)))

    def delete(self, table: str, id_: int) -> None:
        if before := self._row(table, id_):
            self.database.run(f"DELETE FROM {table} WHERE id = ?", [id_])
            self.changes.append(Change(table, before, None))

    def replay(self, changes: list[Change]) -> None:
        """Make recorded changes again. A row that somebody has changed since stays as they left it."""
        for change in changes:
            if change.table not in _TABLES or not (row := change.after or change.before):
                raise self.database.damaged()
            if "id" not in row or not all(name.isidentifier() for name in row):
                raise self.database.damaged()
            if self._row(change.table, row["id"]) != change.before:
                continue
            self.database.run(f"DELETE FROM {change.table} WHERE id = ?", [row["id"]])
            if change.after:
                self.database.insert(change.table, change.after)
            self.changes.append(change)
        if len(self.changes) < len(changes):
            self.description += ", except what another window has changed since"

    def _row(self, table: str, id_: int) -> Row | None:
        return next(map(dict, self.database.run(f"SELECT * FROM {table} WHERE id = ?", [id_])), None)


def gone() -> StoreError:
    return StoreError("That label was changed in another window. Look at it again.")
