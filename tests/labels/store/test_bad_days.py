import multiprocessing
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

import label_faults
from jointwise.labels.files import read_labels
from jointwise.labels.store import LabelStore, StoreError
from label_folders import analyse, label, make_folder

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a fork server and POSIX limits")
NAMES = ("a.mp4", "b.mp4", "c.mp4")


def start(target, *arguments):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["jointwise.workflows.labelling.exporting"])
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=target, args=(*arguments, theirs))
    process.start()
    theirs.close()
    return process, ours


def answer_of(target, *arguments):
    process, pipe = start(target, *arguments)
    answer = pipe.recv()
    process.join()
    return answer


@pytest.fixture
def folder(tmp_path):
    with make_folder(tmp_path / "videos", *NAMES) as store:
        for name in NAMES:
            analyse(store, name)
    return tmp_path / "videos"


def stored(folder):
    with LabelStore(folder) as store:
        store.check()
        return Counter(
            (each.action, each.start_s) for video in store.videos() for each in store.clip(video.id).labels
        )


def test_fifty_kills_lose_no_acknowledged_label_and_leave_nothing_half_done(folder, tmp_path):
    chance, acknowledged, out = random.Random(0), [], tmp_path / "out.csv"
    for kill in range(50):
        process, pipe = start(label_faults.edit_and_export_for_ever, folder, out, 1000 * kill)
        pipe.recv()
        acknowledged += [
            pipe.recv() for _ in range(kill % 3)
        ]  # However slow the machine, exports are reached.
        time.sleep(chance.uniform(0, 0.04))
        process.kill()
        process.join()
        with suppress(EOFError):
            while True:
                acknowledged.append(pipe.recv())
        counts = stored(folder)
        assert all(("kept", start_s) in counts for start_s in acknowledged)
        assert set(counts.values()) <= {len(NAMES)}
        if out.exists():
            assert set(Counter(record.start_s for record in read_labels(out).records).values()) == {
                len(NAMES)
            }
    assert out.exists()


def test_a_full_disk_gets_a_message_and_earlier_labels_and_exports_are_whole(folder, tmp_path):
    (tmp_path / "out.csv").write_text("earlier")
    edits, error, export_error, later_error = answer_of(
        label_faults.fill_the_disk, folder, tmp_path / "out.csv"
    )
    assert isinstance(error, StoreError)
    assert "disk is full" in str(error)
    assert (edits > 0, isinstance(export_error, OSError), later_error) == (True, True, None)
    assert stored(folder) == dict.fromkeys(
        [*(("kept", at) for at in range(edits)), ("later", 9999)], len(NAMES)
    )
    assert {path.name: path.read_text() for path in tmp_path.iterdir() if path.is_file()} == {
        "out.csv": "earlier"
    }


def test_a_read_only_folder_can_be_read_and_an_edit_says_why_it_failed():
    with tempfile.TemporaryDirectory() as top:  # pytest's own folders are closed to other users.
        labelled, bare = Path(top, "labelled"), Path(top, "bare")
        with make_folder(labelled, "a.mp4") as store:
            label(store, "a.mp4", "wave")
        bare.mkdir()
        (bare / "a.mp4").write_bytes(b"video")
        for path in (Path(top), *Path(top).rglob("*")):
            path.chmod(0o555)
        (video,), edit_error, open_error = answer_of(label_faults.use_without_permission, labelled, bare)
    assert [each.action for each in video.labels] == ["wave"]
    assert "read-only" in str(edit_error)
    assert "read-only" in str(open_error)
