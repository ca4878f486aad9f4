"""What the processes that tests kill or starve do. It is apart from the tests, so that they can import it."""

import os
from itertools import count

from jointwise.errors import JointwiseError
from jointwise.labels.edits import put_label
from jointwise.labels.label import Label
from jointwise.labels.store import LabelStore, read_labelled_folder
from jointwise.workflows.labelling.exporting import export_folder
from jointwise.workflows.labelling.opening import prepare_folder

_NOBODY = 65534


def label_everything(store, action, start_s):
    with store.edit(action) as edit:
        for video in store.videos():
            put_label(edit, video.id, Label(action, start_s, start_s + 0.5))


def edit_and_export_for_ever(folder, out, first, pipe):
    """Sends the start of each label once it is stored."""
    with LabelStore(folder) as store:
        pipe.send(None)
        for start_s in count(first):
            label_everything(store, "kept", start_s)
            pipe.send(start_s)
            label_everything(store, "undone", start_s + 0.5)
            store.undo()
            export_folder(folder, out)


def _outcome(act):
    try:
        act()
    except (JointwiseError, OSError) as error:
        return error
    return None


def fill_the_disk(folder, out, pipe):
    """Sends how many edits were stored, the error that ended them, an export's, and one with space again."""
    import resource

    _, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    with LabelStore(folder) as store:
        resource.setrlimit(resource.RLIMIT_FSIZE, (store.database.path.stat().st_size + 20_000, hard))
        stored = 0
        while not (error := _outcome(lambda at=stored: label_everything(store, "kept", at))):
            stored += 1
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, hard))
        export_error = _outcome(lambda: export_folder(folder, out))
        resource.setrlimit(resource.RLIMIT_FSIZE, (hard, hard))
        pipe.send((stored, error, export_error, _outcome(lambda: label_everything(store, "later", 9999))))


def use_without_permission(labelled, bare, pipe):
    if os.getuid() == 0:  # Permissions do not bind root.
        os.setuid(_NOBODY)
    with LabelStore(labelled) as store:
        edit_error = _outcome(lambda: label_everything(store, "new", 5))
    pipe.send((read_labelled_folder(labelled), edit_error, _outcome(lambda: prepare_folder(bare))))
