from pathlib import Path
from urllib.parse import unquote

import pytest

from jointwise.labels.file_names import distinct, file_name
from jointwise.labels.files import MAX_FILE_BYTES, parse_labels, read_labels, write_labels
from jointwise.labels.formats.names import Format
from jointwise.labels.result import Result
from jointwise.labels.sheet import LabelFileError, Record, Sheet
from jointwise.recognition.segments import Segment
from jointwise.video.file import VideoInfo
from label_folders import HOSTILE_NAMES


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(LabelFileError, match="128 MiB"):
        read_labels(tmp_path / "big.csv")


@pytest.mark.parametrize("depth", [70, 100_000])
@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ("<a>", "</a>")])
def test_deep_nesting_is_refused(opening, closing, depth):
    with pytest.raises(LabelFileError, match="nested more than 64"):
        parse_labels(opening * depth + closing * depth)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        ("action,start_s,end_s\nléger,1,2".encode("cp1252"), "line 2 is not UTF-8"),
        (b'{"format": 2, "segments": []}', "newer Jointwise"),
        (b'{"format": 1,\n "segments": [', "line 2: not valid JSON"),
        (b'{"format": 1, "segments": [{"action": "wave", "start_s": 1}]}', "segment 1: 'end_s' is missing"),
        (b"some notes", "none of the formats"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, content, cause):
    (tmp_path / "in").write_bytes(content)
    with pytest.raises(LabelFileError, match=f"in: .*{cause}"):
        read_labels(tmp_path / "in")


def test_a_result_is_read_as_the_models_labels():
    result = Result("a.mp4", VideoInfo(5, 64, 48), [], [Segment(2, "wave", 1, 2.5, 0.9)])
    assert parse_labels(result.to_json()) == Sheet.of_results([result])


def test_several_videos_need_a_folder_and_no_name_leads_out_of_it(tmp_path):
    sheet = Sheet([Record(video, "wave", 0, 1) for video in ("../../a.mp4", "/a.mp4", "C:\\x\\b.mp4")])
    with pytest.raises(LabelFileError, match="Name a folder"):
        write_labels(sheet, tmp_path / "out.eaf")
    write_labels(sheet, tmp_path / "out", Format.ELAN)
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()}
    assert written == {"out/a.mp4.eaf", "out/a.mp4 (2).eaf", "out/C%3A/x/b.mp4.eaf"}


def test_what_a_format_cannot_hold_is_reported(tmp_path):
    sheet = Sheet([Record("a.mp4", "wave", 0, 1, confidence=0.5)])
    assert "confidence" in write_labels(sheet, tmp_path / "a.eaf")[0]
    assert write_labels(sheet, tmp_path / "a.csv") == []


@pytest.mark.parametrize("name", [*HOSTILE_NAMES, "..", ".hidden", "CON", "nul.x", "end.", "50%2F"])
def test_any_action_gives_one_safe_file_name_that_leads_back_to_it(name):
    safe = file_name(name)
    assert unquote(safe) == name
    assert not set(safe) & set('<>:"/\\|?*')
    assert "." not in (safe[0], safe[-1])
    assert safe.lower().split(".")[0] not in ("con", "nul")


def test_names_that_differ_only_in_case_stay_apart():
    assert distinct([Path("Wave"), Path("wave")]) == [Path("Wave"), Path("wave (2)")]
