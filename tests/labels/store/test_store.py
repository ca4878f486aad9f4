import random
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from jointwise.labels import edits
from jointwise.labels.label import NOTHING, Label, State
from jointwise.labels.store import STORE_NAME, LabelStore, StoreError, read_labelled_folder
from jointwise.labels.store.labelled import snapshot
from jointwise.workflows.labelling.opening import prepare_folder
from label_folders import analyse, label, make_folder, spans, video_named


@pytest.fixture
def store(tmp_path):
    with make_folder(tmp_path, "a.mp4", "b.mp4", "c.mp4", "d.mp4") as store:
        yield store


def everything(store):
    return store.videos(), store.action_keys(), [replace(store.clip(v.id), trails=[]) for v in store.videos()]


def test_not_looked_at_nobody_found_and_nothing_happens_differ(store):
    analyse(store, "a.mp4")
    analyse(store, "b.mp4", people={})
    label(store, "c.mp4", NOTHING)
    assert [video.state for video in store.videos()] == [
        State.UNSEEN,
        State.NOBODY,
        State.NOTHING,
        State.WAITING,
    ]


def test_one_undo_takes_back_accept_all_even_after_reopening(store):
    for name in ("a.mp4", "b.mp4"):
        analyse(store, name, ("wave", 1, 3), ("clap", 5, 7))
    label(store, "a.mp4", "kick", 10, 11)
    before = everything(store)
    with store.edit("accept all") as edit:
        assert sum(edits.accept_all(edit, video.id) for video in store.videos()) == 4
    after = everything(store)
    with LabelStore(store.folder) as reopened:
        assert reopened.undo().description == "accept all"
        assert everything(reopened) == before != after
        reopened.redo()
        assert everything(reopened) == after


def test_an_edit_that_fails_halfway_changes_nothing(store):
    before = everything(store)
    with pytest.raises(ZeroDivisionError), store.edit("half") as edit:
        edits.put_label(edit, 1, Label("wave"))
        raise ZeroDivisionError
    assert everything(store) == before
    assert store.undo() is None


def test_undo_in_one_window_leaves_the_other_windows_work(store):
    with LabelStore(store.folder) as other:
        label(store, "a.mp4", "wave", 1, 2)
        label(store, "b.mp4", "wave", 1, 2)
        label(other, "c.mp4", "clap")
        video = video_named(other, "a.mp4").id
        with other.edit("lengthen") as edit:
            edits.change_label(edit, video, replace(other.clip(video).labels[0], end_s=5))
        assert "another window" not in store.undo().description
        assert "another window" in store.undo().description
        assert store.undo() is None
    assert [spans(store, f"{name}.mp4") for name in "abc"] == [[("wave", 1, 5)], [], [("clap", 0, None)]]


def test_windows_that_write_at_once_lose_nothing(store):
    def write(action):
        with LabelStore(store.folder) as own:
            for index in range(20):
                label(own, "a.mp4", action, index + (action == "b") / 2, index + 1)

    _, revision = store.videos_since(-1)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(write, "ab"))
    assert len(spans(store, "a.mp4")) == 40
    assert [video.name for video in store.videos_since(revision)[0]] == ["a.mp4"]


def test_reading_a_folder_gives_labels_but_no_suggestions_and_writes_nothing(store):
    analyse(store, "a.mp4", ("wave", 1, 3))
    label(store, "b.mp4", "clap")
    (store.folder / "b.mp4").rename(store.folder / "new.mp4")
    before = (store.folder / STORE_NAME).read_bytes()
    (video,) = read_labelled_folder(store.folder)
    assert (video.path, [each.action for each in video.labels]) == (store.folder / "new.mp4", ["clap"])
    assert (store.folder / STORE_NAME).read_bytes() == before


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:8192].ljust(path.stat().st_size, b"x")), "damaged"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "not a Jointwise label store"),
        (lambda path: run_sql(path, "PRAGMA user_version = 2"), "newer Jointwise"),
    ],
)
@pytest.mark.parametrize("use", [prepare_folder, read_labelled_folder])
def test_a_damaged_or_newer_store_gets_a_message_and_is_left_as_it_is(tmp_path, spoil, cause, use):
    make_folder(tmp_path, "a.mp4").close()
    spoil(tmp_path / STORE_NAME)
    before = (tmp_path / STORE_NAME).read_bytes()
    with pytest.raises(StoreError, match=cause):
        use(tmp_path)
    assert (tmp_path / STORE_NAME).read_bytes() == before


def test_a_store_with_any_byte_changed_is_read_or_named_as_damaged(tmp_path):
    whole, chance = Path(__file__).with_name("format_1.sqlite").read_bytes(), random.Random(0)
    (tmp_path / "a.mp4").write_bytes(b"video 0")
    refused = 0
    for at in chance.sample([at for at, byte in enumerate(whole) if byte], 300):
        (tmp_path / STORE_NAME).write_bytes(whole[:at] + chance.randbytes(1) + whole[at + 1 :])
        try:
            with snapshot(tmp_path) as store:
                store.moments()
                assert all(each.action for video in store.videos() for each in store.clip(video.id).labels)
                store.undo()
        except StoreError:
            refused += 1
    assert 0 < refused < 300


def test_a_store_of_format_1_opens_with_its_labels_people_and_history(tmp_path):
    shutil.copy(Path(__file__).with_name("format_1.sqlite"), tmp_path / STORE_NAME)
    (tmp_path / "renamed.mp4").write_bytes(b"video 0")
    with LabelStore(tmp_path) as store:
        store.check()
        store.scan()
        clip = store.clip(video_named(store, "renamed.mp4").id)
        assert [
            (each.action, each.start_s, each.end_s, clip.person_of(each), each.source) for each in clip.labels
        ] == [
            ("挥手", 1, 3, 2, "accepted"),
            (NOTHING, 10, 12, None, "manual"),
        ]
        assert [each.action for each in clip.suggestions] == ["jump"]
        assert (video_named(store, "b.mp4").state, spans(store, "b.mp4")) == (
            State.MISSING,
            [("a/b", 0, None)],
        )
        store.undo()
        assert store.action_keys() == {"wave": "1", "a/b": "2"}
