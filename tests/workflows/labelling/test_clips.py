from urllib.parse import unquote

import pytest

from clips import number_of
from jointwise.labels.formats.names import Format
from jointwise.labels.sheet import LabelFileError
from jointwise.video.file import VideoFile
from jointwise.workflows.labelling.exporting import export_folder
from label_folders import label, make_folder


@pytest.fixture
def folder(tmp_path):
    with make_folder(tmp_path / "videos", "a.mp4", "b.mp4", playable=True) as store:
        label(store, "a.mp4", "../a/b", 0.5, 1)
        label(store, "b.mp4", "挥手")
    return tmp_path / "videos"


def test_each_clip_holds_its_labels_frames_in_its_actions_folder(folder, tmp_path):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert export_folder(folder, tmp_path / "out", Format.CLIPS) == []
    clips = {
        unquote(path.parent.name): [number_of(frame.rgb) for frame in VideoFile(path).frames()]
        for path in (tmp_path / "out").glob("*/*")
    }
    assert clips == {"../a/b": [*range(5, 10)], "挥手": [*range(20, 40)]}
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_clips_neither_overwrite_videos_nor_join_the_folder(folder, tmp_path):
    export_folder(folder, tmp_path / "out", Format.CLIPS)
    with pytest.raises(LabelFileError, match="never overwritten"):
        export_folder(folder, tmp_path / "out", Format.CLIPS)
    with pytest.raises(LabelFileError, match="outside"):
        export_folder(folder, folder / "clips", Format.CLIPS)
