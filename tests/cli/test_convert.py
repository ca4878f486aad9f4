import pytest
from typer.testing import CliRunner

from commands import one_message, read_table, run
from jointwise.cli.main import app
from jointwise.labels.sheet import LabelFileError
from jointwise.labels.store import STORE_NAME
from jointwise.workflows.convert import convert
from label_folders import label, make_folder


@pytest.fixture
def table(tmp_path):
    (tmp_path / "in.txt").write_text("Video;Action;Start (s);End (s);Remark\na.mp4;wave;0,5;1:02,5;hi\n")
    return tmp_path / "in.txt"


def test_labels_pass_through_other_tools_formats_and_notes_go_to_stderr(table, tmp_path):
    finished = run("convert", table, tmp_path / "a.eaf", "--fps", "7")
    assert (finished.returncode, finished.stdout) == (0, "")
    assert "Remark" in finished.stderr
    convert(tmp_path / "a.eaf", tmp_path / "a.tsv")
    convert(tmp_path / "a.tsv", tmp_path / "a.csv")
    (row,) = read_table(tmp_path / "a.csv")
    assert [row[key] for key in ("video", "action", "start_s", "end_s")] == [
        "a.mp4",
        "wave",
        "0.500",
        "62.500",
    ]


def test_a_failure_is_one_line_and_leaves_the_output_as_it_was(table, tmp_path):
    (tmp_path / "out.json").write_text("earlier")
    assert "--fps" in one_message(run("convert", table, tmp_path / "out.json", "--to", "label-studio"))
    assert (tmp_path / "out.json").read_text() == "earlier"


@pytest.mark.parametrize("rest", [["out.xyz"], ["out.csv", "--from", "webvtt"], ["out.csv", "--to", "xyz"]])
def test_wrong_usage_has_its_own_exit_status(table, rest):
    assert CliRunner().invoke(app, ["convert", str(table), *rest]).exit_code == 2


def test_a_labelled_folder_is_exported_with_whole_clips_timed(tmp_path):
    with make_folder(tmp_path / "videos", "a.mp4", "b.mp4", playable=True) as store:
        label(store, "b.mp4", "wave")
    convert(tmp_path / "videos", tmp_path / "out.csv")
    assert [[*row.values()] for row in read_table(tmp_path / "out.csv")] == [
        ["b.mp4", "", "wave", "0.000", "2.000", "", "manual"]
    ]


@pytest.mark.parametrize("name", ["in.txt", "a.mp4", STORE_NAME])
def test_the_input_a_video_and_the_store_are_never_overwritten(table, tmp_path, name):
    make_folder(tmp_path, "a.mp4").close()
    before = (tmp_path / name).read_bytes()
    with pytest.raises(LabelFileError, match="Choose another name"):
        convert(table, tmp_path / name, to_form="csv")
    assert (tmp_path / name).read_bytes() == before


def test_a_file_with_no_labels_is_pointed_out(tmp_path):
    (tmp_path / "in.csv").write_text("action,start_s,end_s\n")
    assert "holds no labels" in convert(tmp_path / "in.csv", tmp_path / "out.vtt")[0]
