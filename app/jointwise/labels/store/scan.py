"""Keeping the list of videos true to the folder, so that labels follow a renamed or moved file."""

import hashlib
import os
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from jointwise.labels.store.database import Database
from jointwise.labels.store.rows import next_revision, summarise
from jointwise.video.discovery import find_videos

_SAMPLES, _SAMPLE_BYTES = 5, 2**14


def fingerprint(path: Path) -> str | None:
    """From the size and a few samples, so that it takes no longer for a large file."""
    with suppress(OSError), path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        digest = hashlib.sha256(str(size).encode())
        for sample in range(_SAMPLES):
            file.seek(max(size - _SAMPLE_BYTES, 0) * sample // (_SAMPLES - 1))
            digest.update(file.read(_SAMPLE_BYTES))
        return digest.hexdigest()[:32]
    return None


@dataclass
class _File:
    path: Path
    name: bytes
    size: int
    modified_ns: int

    @cached_property
    def fingerprint(self) -> str | None:
        return fingerprint(self.path)


def scan(database: Database, folder: Path) -> None:
    files, prefix = [], len(folder.parts)
    for path in find_videos(folder):
        with suppress(OSError):
            status = path.stat()
            files.append(
                _File(path, os.fsencode("/".join(path.parts[prefix:])), status.st_size, status.st_mtime_ns)
            )
    # A first pass reads the files while nothing is locked, and most often finds that nothing has changed.
    if not _differences(database, files):
        return
    with database.transaction():
        revision = next_revision(database)
        for row, file in _differences(database, files):
            fields: dict[str, object] = {"missing": file is None, "revision": revision}
            if file:
                fields |= {"name": file.name, "size": file.size, "modified_ns": file.modified_ns}
            if row is None:
                database.insert("videos", fields)
            else:
                database.update("videos", row["id"], fields)
                if row["missing"] or file is None:
                    summarise(database, row["id"], revision)


def _differences(database: Database, files: list[_File]) -> list[tuple[sqlite3.Row | None, _File | None]]:
    """Pairs of a row and its file where the row is out of date, or where one of them is alone."""
    query = "SELECT id, name, size, modified_ns, fingerprint, missing FROM videos ORDER BY missing DESC"
    rows = database.run(query)
    present = {(row["name"], row["size"], row["modified_ns"]): row for row in rows if not row["missing"]}
    unchanged = [present.get((file.name, file.size, file.modified_ns)) for file in files]
    taken = {row["id"] for row in unchanged if row}
    left = [file for file, row in zip(files, unchanged, strict=True) if row is None]
    by_name: dict[bytes, list[sqlite3.Row]] = {}
    by_content: dict[str | None, list[sqlite3.Row]] = {}
    for row in (row for row in reversed(rows) if row["id"] not in taken):
        by_name.setdefault(row["name"], []).append(row)
        by_content.setdefault(row["fingerprint"], []).append(row)
    sizes = {row["size"] for row in rows if row["id"] not in taken and row["fingerprint"]}

    def same_content(file: _File) -> list[sqlite3.Row]:
        return by_content.get(file.fingerprint, []) if file.size in sizes and file.fingerprint else []

    def same_name_and_content(file: _File) -> list[sqlite3.Row]:
        return [row for row in same_content(file) if row["name"] == file.name]

    def same_name_with_nothing_stored(file: _File) -> list[sqlite3.Row]:
        return [row for row in by_name.get(file.name, []) if not row["fingerprint"]]

    pairs: list[tuple[sqlite3.Row | None, _File | None]] = []
    for candidates in (same_name_and_content, same_content, same_name_with_nothing_stored):
        unmatched = []
        for file in left:
            if match := next((row for row in candidates(file) if row["id"] not in taken), None):
                taken.add(match["id"])
                pairs.append((match, file))
            else:
                unmatched.append(file)
        left = unmatched
    pairs += ((None, file) for file in left)
    pairs += ((row, None) for row in rows if row["id"] not in taken and not row["missing"])
    return pairs
