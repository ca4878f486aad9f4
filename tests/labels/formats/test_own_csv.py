import csv
import io

import pytest

from jointwise.labels.files import labels_text, parse_labels, read_labels
from jointwise.labels.formats.names import Format
from jointwise.labels.sheet import LabelFileError, Record, Sheet

EXPECTED = [Record("", "wave", 1.25, 62.5), Record("", "my jump", 70, 3723)]


@pytest.mark.parametrize(
    "text",
    [
        "action,start_s,end_s\nwave,1.25,62.5\nmy jump,70,3723\n",
        "action;start_s;end_s\r\nwave;1,250;62,5\r\nmy jump;70;3723",
        "\ufeffACTION\tStart (s)\tEnd S\rwave\t1.25\t62.5\rmy jump\t70\t3723\r",
        'Session "3\nby day, 2\n\naction,start_s,end_s,,\n,,\nwave,1.25,62.5,,\n\n  \nmy jump,70,3723\n,,,\n',
        "sep=;\naction;start_s;end_s\nwave;0:01,25;1:02,5\nmy jump;1:10;1:02:03\n",
        'end_s, action, start_s\n"62,5", "wave" , 1.25 s\n"3,723.0", my\u00a0 jump, 7e1\n',
        "action,start_s,end_s\nwave,1.25,62.5\naction,start_s,end_s\nmy jump,70,3723\n",
    ],
)
def test_a_file_as_people_save_it_gives_the_same_labels(tmp_path, text):
    (tmp_path / "labels.txt").write_bytes(text.encode())
    sheet = read_labels(tmp_path / "labels.txt")
    assert (sheet.records, sheet.notes) == (EXPECTED, [])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("wave,soon,3", 'start "soon" is not a time'),
        ("wave,2,", "end is empty"),
        ("wave,,", "start is empty"),
        (",1,2", "action is empty"),
        ("wave,3,2", "before the start"),
        ("wave,-1,2", "not between 0"),
        ("wave,1,1e99", "not between 0"),
        ("wave,1,inf", "not a time"),
        ("wave,1,1:75", "not a time"),
        ("wave,1,5,2,5", "5 cells"),
        ('wave,1,"1,250"', "could be 1250"),
        ('"wave,1,2\nclap,3,4', "never closed"),
    ],
)
def test_a_bad_row_is_named_by_its_line_and_cause(row, cause):
    with pytest.raises(LabelFileError, match=f"line 4: .*{cause}"):
        parse_labels(f"action,start_s,end_s\nclap,0,0.5\n\n{row}\n")


def test_the_models_rows_are_known_in_any_letter_case():
    assert parse_labels("action,start_s,end_s,source\nwave,1,2,Model").records[0].source == "model"


def test_a_point_among_decimal_commas_is_not_guessed():
    with pytest.raises(LabelFileError, match=r"line 3: .*could be 1250"):
        parse_labels("action;start_s;end_s\nwave;0,5;2\nclap;3;1.250\n")


def test_a_header_that_lacks_a_column_says_which():
    with pytest.raises(LabelFileError, match="line 1: the header has no end_s"):
        parse_labels("action,start_s,duration\nwave,1,2\n")


def test_two_columns_with_one_meaning_are_refused():
    with pytest.raises(LabelFileError, match="action and Action mean the same"):
        parse_labels("action,Action,start_s,end_s\nwave,clap,1,2\n")


def test_a_column_that_is_not_read_is_reported():
    assert "remark" in parse_labels("action,start_s,end_s,remark\nwave,1,2,left hand\n").notes[0]


def test_a_row_with_a_video_and_no_times_labels_all_of_it():
    sheet = parse_labels("file,label,start_s,end_s,confidence\na.mp4,wave,,,95%\n")
    assert sheet.records == [Record("a.mp4", "wave", 0, None, confidence=0.95)]
    assert parse_labels(labels_text(sheet, Format.CSV)).records == sheet.records
    with pytest.raises(LabelFileError, match="length is not known"):
        labels_text(sheet, Format.WEBVTT)


@pytest.mark.parametrize("form", [Format.CSV, Format.BORIS])
def test_no_cell_can_run_as_a_formula(form):
    text = labels_text(Sheet([Record("@a.mp4", "=1+1", 0, 1, "-me", None, "+x")]), form)
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
