"""The SQLite file in which a folder keeps its labels."""

from jointwise.labels.store.database import STORE_NAME, StoreError, is_labelled_folder
from jointwise.labels.store.labelled import LabelledVideo, read_labelled_folder
from jointwise.labels.store.store import LabelStore

__all__ = [
    "STORE_NAME",
    "LabelStore",
    "LabelledVideo",
    "StoreError",
    "is_labelled_folder",
    "read_labelled_folder",
]
