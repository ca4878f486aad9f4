"""Reading a labelled folder without changing it."""

from dataclasses import dataclass
from pathlib import Path

from jointwise.labels.label import Label, State
from jointwise.labels.store.database import StoreError, is_labelled_folder
from jointwise.labels.store.store import LabelStore


@dataclass(frozen=True)
class LabelledVideo:
    """`name` is its path below the folder."""

    path: Path
    name: str
    labels: list[Label]


def snapshot(folder: Path) -> LabelStore:
    """A copy of the folder's store in memory, with today's file names. It works in a read-only folder."""
    if not is_labelled_folder(folder):
        raise StoreError(f"{folder} has no labels. Make some with `jointwise label`.")
    store = LabelStore(folder, in_memory=True)
    store.check()
    store.scan()
    return store


def read_labelled_folder(folder: Path) -> list[LabelledVideo]:
    """The videos that a person has labelled and that are still there. Suggestions are no labels."""
    with snapshot(folder) as store:
        videos = (video for video in store.videos() if video.actions and video.state != State.MISSING)
        return [
            LabelledVideo(folder / video.name, video.name, store.clip(video.id).labels) for video in videos
        ]
