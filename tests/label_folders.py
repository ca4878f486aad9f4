"""Labelled folders for tests, with made-up people in place of an analysis."""

import numpy as np

from clips import numbered_clip
from jointwise.labels.edits import put_label
from jointwise.labels.findings import Findings, Moments
from jointwise.labels.label import Label
from jointwise.labels.places import Trail
from jointwise.labels.sheet import MODEL
from jointwise.labels.store import LabelStore
from jointwise.video.file import VideoInfo

HOSTILE_NAMES = [
    "jump1",
    "my wave",
    "挥手",
    "=1+1",
    "<b>x</b>",
    "a/b",
    'it\'s; "so", -- DROP',
    "'=a",
    "a --> b & c",
]


def make_folder(folder, *names, playable=False):
    """Each file has a content of its own. Only `playable` ones are videos: 2 s at 10 frames a second."""
    for index, name in enumerate(names):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if playable:
            numbered_clip(path, 20, 10, first=20 * index)
        else:
            path.write_bytes(f"video {index}".encode())
    store = LabelStore(folder)
    store.scan()
    return store


def video_named(store, name):
    return next(video for video in store.videos() if video.name == name)


def standing(person, x, start_s=0.0, end_s=20.0):
    return Trail(person, np.array([(t, x, 0.5, 0.2) for t in np.arange(start_s, end_s, 0.2)], np.float32))


def analyse(store, name, *suggestions, people=None, duration_s=20.0, certainty=0.5, features=None, model="m"):
    """`people` maps a person to their x. A suggestion is action, start, end and perhaps a person."""
    trails = {
        n: standing(n, x, end_s=duration_s) for n, x in ({1: 0.5} if people is None else people).items()
    }
    labels = [
        Label(action, start_s, end_s, trails[person[0] if person else 1].place(start_s, end_s), MODEL, 0.8)
        for action, start_s, end_s, *person in suggestions
    ]
    features = np.array(features if features is not None else np.zeros((0, 4)), np.float32)
    length_s = duration_s / max(len(features), 1)
    spans = np.array([(1, i * length_s, (i + 1) * length_s) for i in range(len(features))]).reshape(-1, 3)
    guess = labels[0].action if labels else ""
    found = Findings(
        VideoInfo(duration_s, 160, 96),
        [*trails.values()],
        labels,
        Moments(spans, features),
        guess,
        certainty if trails else None,
    )
    store.put_findings(video_named(store, name).id, model, found)
    return video_named(store, name)


def label(store, name, *fields, **more):
    with store.edit("label") as edit:
        return put_label(edit, video_named(store, name).id, Label(*fields, **more), 20.0)


def spans(store, name):
    return [
        (each.action, each.start_s, each.end_s) for each in store.clip(video_named(store, name).id).labels
    ]
