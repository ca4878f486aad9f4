import os
import shutil
import sys

import pytest

from jointwise.labels.label import State
from jointwise.labels.store import LabelStore
from label_folders import label, make_folder, spans


@pytest.fixture
def store(tmp_path):
    with make_folder(tmp_path / "Vidéos 测试", "a.mp4", "b.MOV", "._a.mp4", "Thumbs.db") as store:
        label(store, "a.mp4", "wave")
        label(store, "b.MOV", "clap")
        yield store


def listed(store):
    store.scan()
    return sorted((video.name, *video.actions) for video in store.videos() if video.state != State.MISSING)


def test_labels_follow_a_copied_folder_whose_times_have_changed(store, tmp_path):
    shutil.copytree(store.folder, tmp_path / "copy", copy_function=shutil.copy)
    with LabelStore(tmp_path / "copy") as copy:
        assert listed(copy) == [("a.mp4", "wave"), ("b.MOV", "clap")]


def test_labels_follow_videos_that_exchange_names(store):
    a, b, spare = (store.folder / name for name in ("a.mp4", "b.MOV", "spare"))
    for source, target in ((a, spare), (b, a), (spare, b)):
        source.rename(target)
    os.utime(a, (1, 1))
    os.utime(b, (2, 2))
    assert listed(store) == [("a.mp4", "clap"), ("b.MOV", "wave")]


def test_labels_wait_for_a_video_that_is_away_and_never_pass_to_another_with_its_name(store, tmp_path):
    (store.folder / "a.mp4").rename(tmp_path / "away")
    (store.folder / "a.mp4").write_bytes(b"another video")
    assert listed(store) == [("a.mp4",), ("b.MOV", "clap")]
    (store.folder / "sub").mkdir()
    (tmp_path / "away").rename(store.folder / "sub" / "back.mp4")
    assert listed(store) == [("a.mp4",), ("b.MOV", "clap"), ("sub/back.mp4", "wave")]


def test_a_copy_of_a_video_does_not_take_its_labels(store):
    shutil.copy(store.folder / "b.MOV", store.folder / "0.mp4")
    os.utime(store.folder / "b.MOV", (1, 1))
    assert listed(store) == [("0.mp4",), ("a.mp4", "wave"), ("b.MOV", "clap")]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such names")
def test_a_name_that_is_not_valid_text_can_be_labelled(store):
    name = os.fsdecode(b"caf\xe9.mp4")
    (store.folder / name).write_bytes(b"old")
    store.scan()
    label(store, name, "drink")
    assert spans(store, name) == [("drink", 0, None)]
