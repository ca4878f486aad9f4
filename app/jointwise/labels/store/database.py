"""The file: its tables, its format version, and what to say when SQLite fails."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from jointwise.errors import JointwiseError
from jointwise.labels.label import State

STORE_NAME = "jointwise-labels.sqlite"
FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"JWLB")
_WAIT_FOR_LOCK_S = 20.0

# AUTOINCREMENT never uses an id twice, so that undo can always put a row back.
_SPANS = """(
    id INTEGER PRIMARY KEY AUTOINCREMENT, video INTEGER NOT NULL, action TEXT NOT NULL,
    start_s REAL NOT NULL, end_s REAL, place_s REAL, place_x REAL, place_y REAL,
    source TEXT NOT NULL, confidence REAL, subject TEXT NOT NULL)"""
SPAN_TABLES = ("labels", "suggestions", "imported_suggestions", "rejections")
_SCHEMA = (
    # The name is bytes, since a file's name need not be valid text.
    """CREATE TABLE videos (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name BLOB NOT NULL, size INTEGER NOT NULL,
        modified_ns INTEGER NOT NULL, fingerprint TEXT, missing INTEGER NOT NULL DEFAULT 0,
        model TEXT NOT NULL DEFAULT '', problem TEXT NOT NULL DEFAULT '', people INTEGER,
        duration_s REAL, width INTEGER, height INTEGER, guess TEXT NOT NULL DEFAULT '', certainty REAL,
        state TEXT NOT NULL DEFAULT 'WAITING', actions TEXT NOT NULL DEFAULT '',
        suggested TEXT NOT NULL DEFAULT '', confidence REAL NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0)""",
    "CREATE INDEX videos_by_revision ON videos (revision)",
    *(f"CREATE TABLE {table} {_SPANS}" for table in SPAN_TABLES),
    "CREATE TABLE trails (video INTEGER NOT NULL, person INTEGER NOT NULL, points BLOB NOT NULL)",
    "CREATE TABLE moments (video INTEGER NOT NULL, spans BLOB NOT NULL, features BLOB NOT NULL)",
    *(f"CREATE INDEX {table}_by_video ON {table} (video)" for table in (*SPAN_TABLES, "trails", "moments")),
    "CREATE TABLE actions (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, key TEXT NOT NULL)",
    "CREATE TABLE renames (id INTEGER PRIMARY KEY AUTOINCREMENT, old TEXT NOT NULL, new TEXT NOT NULL)",
    """CREATE TABLE edits (
        id INTEGER PRIMARY KEY AUTOINCREMENT, description TEXT NOT NULL, changes TEXT NOT NULL)""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
_COLUMNS = """SELECT t.name, c.name, lower(c.type) FROM sqlite_master t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND t.name != 'sqlite_sequence'"""
_FLAWS = {
    "videos": f"state NOT IN {tuple(State.__members__)}",
    "trails": "length(points) = 0 OR length(points) % 16",
    "moments": "length(spans) = 0 OR length(spans) % 12 OR length(features) % (length(spans) / 6)",
}


class StoreError(JointwiseError):
    """The labels cannot be read or changed. Whatever was stored before is untouched."""


def is_labelled_folder(folder: Path) -> bool:
    return (folder / STORE_NAME).is_file()


class Database:
    """One connection, for one thread at a time.

    It keeps SQLite's rollback journal: with a write-ahead log, a copy of the one file could lack labels,
    and network drives would not work.
    """

    def __init__(self, folder: Path, in_memory: bool = False) -> None:
        """`in_memory` works on a copy, and leaves the file as it is."""
        if not folder.is_dir():
            raise StoreError(f"{folder} is not a folder. Choose the folder that holds the videos.")
        self.path = folder / STORE_NAME
        with self._explained():
            self._connection = _connect(self.path)
        try:
            with self._explained():
                if in_memory:
                    with closing(self._connection) as file:
                        self._connection = _connect(":memory:")
                        file.execute("BEGIN")
                        file.execute("SELECT count(*) FROM sqlite_master")  # A backup would wait for ever.
                        file.backup(self._connection)
                self._connection.execute("PRAGMA synchronous = EXTRA")
            self._prepare()
        except BaseException:
            self.close()
            raise

    def run(self, statement: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        with self._explained():
            return self._connection.execute(statement, values).fetchall()

    def insert(self, table: str, row: dict[str, object]) -> int:
        marks = ", ".join("?" * len(row))
        statement = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})"
        with self._explained():
            return self._connection.execute(statement, [*row.values()]).lastrowid or 0

    def update(self, table: str, id_: int, fields: dict[str, object]) -> None:
        columns = ", ".join(f"{name} = ?" for name in fields)
        self.run(f"UPDATE {table} SET {columns} WHERE id = ?", [*fields.values(), id_])

    @contextmanager
    def transaction(self, writing: bool = True) -> Iterator[None]:
        """All of it is on the disk when the block ends, or none of it."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE" if writing else "BEGIN")
        try:
            yield
            self.run("COMMIT")
        finally:
            with self._explained():
                self._connection.rollback()

    def close(self) -> None:
        self._connection.close()

    def check(self) -> None:
        """Read the whole file. SQLite checks its structure, but not that columns and values are ours."""
        with closing(_connect(":memory:")) as model:
            for statement in _SCHEMA:
                model.execute(statement)
            columns = model.execute(_COLUMNS).fetchall()
        flaws: dict[str, list[str]] = {table: [flaw] for table, flaw in _FLAWS.items()}
        for table, column, kind in columns:
            flaws.setdefault(table, []).append(f"typeof({column}) NOT IN ('null', '{kind}')")
        if (
            self.run("PRAGMA integrity_check(1)")[0][0] != "ok"
            or not {*map(tuple, columns)} <= {*map(tuple, self.run(_COLUMNS))}
            or any(
                self.run(f"SELECT 1 FROM {t} WHERE {' OR '.join(own)} LIMIT 1") for t, own in flaws.items()
            )
        ):
            raise self.damaged()

    def damaged(self) -> StoreError:
        return StoreError(
            f"{self.path} is damaged or is not a Jointwise label store. It was left as it is. "
            "Restore it from a backup, or move it away to start again."
        )

    def _prepare(self) -> None:
        def is_empty() -> bool:
            return not self.run("SELECT 1 FROM sqlite_master LIMIT 1")

        if is_empty():
            with self.transaction():
                for statement in _SCHEMA if is_empty() else ():  # Another window may have come first.
                    self.run(statement)
        if self.run("PRAGMA application_id")[0][0] != _APPLICATION_ID:
            raise self.damaged()
        if self.run("PRAGMA user_version")[0][0] > FORMAT:
            raise StoreError(f"{self.path} was made by a newer Jointwise. Upgrade to open it.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # SQLite's message may quote the damage.
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                advice = "the disk is full or not answering. Free some space and try again"
            elif code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
                advice = "the folder is read-only. Allow writing to it, or label a copy"
            elif code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                advice = "another program is holding the file. Close it and try again"
            else:
                raise self.damaged() from error
            raise StoreError(
                f"Nothing was saved to {self.path}: {advice}. Earlier labels are whole."
            ) from error


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=_WAIT_FOR_LOCK_S, isolation_level=None, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    return connection
