"""The labels of one folder."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import numpy as np

from jointwise.labels.findings import Findings, Moments
from jointwise.labels.label import Clip, Video
from jointwise.labels.store import rows
from jointwise.labels.store.database import Database
from jointwise.labels.store.journal import Change, Edit
from jointwise.labels.store.scan import fingerprint, scan
from jointwise.video.file import VideoInfo


class LabelStore:
    """One a thread. Any number may be open on a folder; each undoes its own edits, then those it found."""

    def __init__(self, folder: Path, in_memory: bool = False) -> None:
        """`in_memory` works on a copy of the store, and writes nothing."""
        self.folder = folder
        self.database = Database(folder, in_memory)
        self._undoable = [row["id"] for row in self.database.run("SELECT id FROM edits ORDER BY id")]
        self._redoable: list[tuple[str, list[Change]]] = []

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def check(self) -> None:
        """Read the whole file, so that damage shows before more work goes into it."""
        self.database.check()

    def scan(self) -> None:
        scan(self.database, self.folder)

    def videos(self) -> list[Video]:
        return self.videos_since(-1)[0]

    def videos_since(self, revision: int) -> tuple[list[Video], int]:
        """The videos that any window has changed after that revision, and the revision to ask for next."""
        with self.database.transaction(writing=False):
            found = self.database.run("SELECT * FROM videos WHERE revision > ?", [revision])
            renames = rows.read_renames(self.database)
        latest = max((row["revision"] for row in found), default=revision)
        return sorted((rows.video_of(row, renames) for row in found), key=lambda video: video.name), latest

    def clip(self, video: int) -> Clip:
        return rows.read_clip(self.database, video)

    def action_keys(self) -> dict[str, str]:
        """The folder's actions in order, each with its key or ""."""
        return {row["name"]: row["key"] for row in self.database.run("SELECT * FROM actions ORDER BY id")}

    def label_counts(self) -> dict[str, int]:
        return dict(map(tuple, self.database.run("SELECT action, count(*) FROM labels GROUP BY action")))

    def moments(self) -> dict[int, Moments]:
        query = "SELECT moments.* FROM moments JOIN videos ON videos.id = video WHERE NOT missing"
        found = {}
        for row in self.database.run(query):
            spans = np.frombuffer(row["spans"], "<f4").reshape(-1, 3)
            found[row["video"]] = Moments(
                spans, np.frombuffer(row["features"], "<f2").reshape(len(spans), -1)
            )
        return found

    @contextmanager
    def edit(self, description: str) -> Iterator[Edit]:
        """Everything done in the block is stored at its end, as one step for undo."""
        with self._editing(description) as edit:
            yield edit
        if edit.changes:
            self._redoable.clear()

    def undo(self) -> Edit | None:
        """What was taken back, or None if there is nothing."""
        while self._undoable:
            undone = None
            with self.database.transaction():
                if done := Edit.recorded(self.database, self._undoable[-1]):
                    undone = Edit(self.database, done.description)
                    undone.replay([change.inverse() for change in reversed(done.changes)])
                    self.database.run("DELETE FROM edits WHERE id = ?", self._undoable[-1:])
                    self._summarise(undone)
            self._undoable.pop()
            if done and undone:
                self._redoable.append(
                    (done.description, [each.inverse() for each in reversed(undone.changes)])
                )
                return undone
        return None

    def redo(self) -> Edit | None:
        if not self._redoable:
            return None
        description, changes = self._redoable[-1]
        with self._editing(description) as edit:
            edit.replay(changes)
        self._redoable.pop()
        return edit

    def put_findings(self, video: int, model: str, findings: Findings) -> None:
        """Replace what the model made of a video. Labels and rejections are not touched."""
        with self.database.transaction():
            for table in ("suggestions", "trails", "moments"):
                self.database.run(f"DELETE FROM {table} WHERE video = ?", [video])
            for suggestion in findings.suggestions:
                self.database.insert("suggestions", {"video": video, **rows.label_fields(suggestion)})
            for trail in findings.trails:
                points = trail.points.astype("<f4").tobytes()
                self.database.insert("trails", {"video": video, "person": trail.person, "points": points})
            if len((moments := findings.moments).spans):
                spans, features = moments.spans.astype("<f4"), moments.features.astype("<f2")
                self.database.insert(
                    "moments", {"video": video, "spans": spans.tobytes(), "features": features.tobytes()}
                )
            fields = {"model": model, "problem": "", "people": len(findings.trails), "guess": findings.guess}
            self.database.update("videos", video, {**fields, "certainty": findings.certainty})
            self.put_info(video, findings.info)

    def put_info(self, video: int, info: VideoInfo) -> None:
        with self.database.transaction():
            fields = {"duration_s": info.duration_s, "width": info.width, "height": info.height}
            self.database.update("videos", video, {**fields})
            self._touch([video])

    def put_problem(self, video: int, model: str, problem: str) -> None:
        with self.database.transaction():
            self.database.update(
                "videos", video, {"model": model, "problem": problem.encode(errors="replace").decode()}
            )
            self._touch([video])

    @contextmanager
    def _editing(self, description: str) -> Iterator[Edit]:
        edit, id_ = Edit(self.database, description), 0
        with self.database.transaction():
            yield edit
            if edit.changes:
                id_ = edit.record()
                self._summarise(edit)
        if id_:
            self._undoable.append(id_)

    def _summarise(self, edit: Edit) -> None:
        videos = set(edit.videos)
        for change in edit.changes:
            if change.table == "renames":
                names = [row[key] for row in (change.before, change.after) if row for key in ("old", "new")]
                marks = ", ".join("?" * len(names))
                query = f"SELECT id FROM videos WHERE suggested IN ({marks}) OR guess IN ({marks})"
                videos.update(row["id"] for row in self.database.run(query, names * 2))
        self._touch(videos)

    def _touch(self, videos: Iterable[int]) -> None:
        revision = rows.next_revision(self.database)
        for video in videos:
            # From now on something is stored about it, so it has to be known under any name.
            for row in self.database.run(
                "SELECT name FROM videos WHERE id = ? AND fingerprint IS NULL", [video]
            ):
                self.database.update(
                    "videos", video, {"fingerprint": fingerprint(self.folder / os.fsdecode(row["name"]))}
                )
            rows.summarise(self.database, video, revision)
