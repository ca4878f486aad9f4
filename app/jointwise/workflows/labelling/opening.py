"""Getting a folder ready for labelling."""

from pathlib import Path

from jointwise.labels.store import LabelStore, StoreError, is_labelled_folder
from jointwise.video.discovery import find_videos
from jointwise.workflows.settings import Settings
from jtgraphformer.spec import BUILT_IN_MODEL, ModelSpec


def prepare_folder(folder: Path) -> None:
    """Make or check its store, and list its videos. A folder with none is left without a store."""
    if folder.is_dir() and not is_labelled_folder(folder) and not find_videos(folder):
        raise StoreError(f"{folder} holds no videos. Choose a folder that has some, at any depth.")
    with LabelStore(folder) as store:
        store.check()
        store.scan()


def known_actions(settings: Settings) -> list[str]:
    return [action.name for action in ModelSpec.read(settings.model or BUILT_IN_MODEL).actions]
