"""Between the tables' rows and the objects of `labels.label`."""

import os
import sqlite3
from collections import Counter

import numpy as np

from jointwise.labels.label import NOTHING, Clip, Label, State, Video
from jointwise.labels.places import Place, Trail
from jointwise.labels.store.database import Database
from jointwise.video.file import VideoInfo


def label_fields(label: Label) -> dict[str, object]:
    place = label.place
    return {
        "action": label.action,
        "start_s": round(label.start_s, 3),
        "end_s": None if label.end_s is None else round(label.end_s, 3),
        "place_s": place and place.time_s,
        "place_x": place and place.x,
        "place_y": place and place.y,
        "source": label.source,
        "confidence": label.confidence,
        "subject": label.subject,
    }


def _label(row: sqlite3.Row, renames: dict[str, str]) -> Label:
    place = None if row["place_s"] is None else Place(row["place_s"], row["place_x"], row["place_y"])
    action = renames.get(row["action"], row["action"])
    return Label(
        action,
        row["start_s"],
        row["end_s"],
        place,
        row["source"],
        row["confidence"],
        row["subject"],
        row["id"],
    )


def read_renames(database: Database) -> dict[str, str]:
    """The model goes on using an action's old name until it is taught again."""
    return {row["old"]: row["new"] for row in database.run("SELECT old, new FROM renames")}


def read_clip(database: Database, video: int) -> Clip:
    def spans(table: str, renames: dict[str, str]) -> list[Label]:
        rows = database.run(f"SELECT * FROM {table} WHERE video = ? ORDER BY start_s, id", [video])
        return [_label(row, renames) for row in rows]

    with database.transaction(writing=False):
        renames = read_renames(database)
        trails = [
            Trail(row["person"], np.frombuffer(row["points"], "<f4").reshape(-1, 4))
            for row in database.run("SELECT * FROM trails WHERE video = ? ORDER BY person", [video])
        ]
        proposed = spans("imported_suggestions", renames) or spans("suggestions", renames)
        return Clip(spans("labels", {}), proposed, spans("rejections", renames), trails)


def video_of(row: sqlite3.Row, renames: dict[str, str]) -> Video:
    return Video(
        row["id"],
        os.fsdecode(row["name"]),
        State[row["state"]],
        tuple(row["actions"].split("\n")) if row["actions"] else (),
        row["suggested"],
        row["confidence"],
        renames.get(row["guess"], row["guess"]),
        row["certainty"],
        row["people"],
        VideoInfo(row["duration_s"], row["width"], row["height"]) if row["width"] else None,
        row["model"],
        row["problem"],
    )


def next_revision(database: Database) -> int:
    return int(database.run("SELECT coalesce(max(revision), 0) + 1 FROM videos")[0][0])


def summarise(database: Database, video: int, revision: int) -> None:
    """Keep in the video's own row what the list shows, so that listing a folder is one query."""
    (row,) = database.run("SELECT * FROM videos WHERE id = ?", [video])
    clip = read_clip(database, video)
    actions, waiting = list(dict.fromkeys(label.action for label in clip.labels)), clip.suggestions
    weights: Counter[str] = Counter()
    for each in waiting:
        weights[each.action] += round(1000 * (each.confidence or 1) * ((each.end_s or 1) - each.start_s))
    suggested = weights.most_common(1)[0][0] if weights else ""
    confidence = max((each.confidence or 0.0 for each in waiting if each.action == suggested), default=0.0)
    state = _state(row, actions, bool(waiting))
    fields = {"state": state.name, "actions": "\n".join(actions), "suggested": suggested}
    database.update("videos", video, {**fields, "confidence": confidence, "revision": revision})


def _state(row: sqlite3.Row, actions: list[str], suggested: bool) -> State:
    if row["missing"]:
        return State.MISSING
    if actions:
        return State.STARTED if suggested else State.NOTHING if actions == [NOTHING] else State.LABELLED
    if row["problem"]:
        return State.UNREADABLE
    if suggested:
        return State.SUGGESTED
    return {None: State.WAITING, 0: State.NOBODY}.get(row["people"], State.UNSEEN)
