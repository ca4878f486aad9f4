import pytest

from jointwise.labels.files import parse_labels
from jointwise.labels.formats.names import READABLE
from jointwise.labels.label import NOTHING
from jointwise.labels.sheet import LabelFileError
from jointwise.workflows.labelling import importing
from jointwise.workflows.labelling.exporting import export_folder
from jointwise.workflows.settings import Settings
from label_folders import HOSTILE_NAMES, analyse, label, make_folder, spans, video_named

HEADER = "video,action,start_s,end_s,source\n"


@pytest.fixture
def store(tmp_path):
    with make_folder(tmp_path / "videos", "my a.mp4", "clap/b.mp4", "wave/b.mp4") as store:
        for video in store.videos():
            analyse(store, video.name)
        yield store


def bring_in(store, text, rate_hz=None):
    sheet = parse_labels(text, rate_hz=rate_hz)
    prepared = importing.prepare_import(sheet, store.folder, store.videos(), Settings())
    return importing.store_import(store, prepared, "import")


def test_videos_are_found_by_the_names_of_another_computer_and_one_undo_takes_all_back(store):
    bring_in(store, HEADER + "C:\\Data\\wave\\B.MP4,wave,1,2\nmy_a,clap,3,4\n")
    assert (spans(store, "wave/b.mp4"), spans(store, "my a.mp4")) == ([("wave", 1, 2)], [("clap", 3, 4)])
    store.undo()
    assert (store.label_counts(), store.action_keys()) == ({}, {})


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("gone.mp4,wave,1,2", "no video gone.mp4"),
        ("jump/b.mp4,wave,1,2", "no video jump/b.mp4"),
        ("b.mp4,wave,1,2", "could be clap/b.mp4, wave/b.mp4"),
        ("wave/b.mp4,wave,100,250", "20.0 s long"),
    ],
)
def test_a_row_that_does_not_fit_the_folder_stops_all_of_the_import(store, row, cause):
    with pytest.raises(LabelFileError, match=cause):
        bring_in(store, f"{HEADER}my a.mp4,clap,1,2\n{row}\n")
    assert store.label_counts() == {}


def test_a_models_rows_become_suggestions_and_nothing_is_added_twice(store):
    text = HEADER + "my a.mp4,wave,1,2,model\nmy a.mp4,clap,5,6,\n"
    assert bring_in(store, text) == ["Imported labels: 1. Suggestions: 1."]
    assert bring_in(store, text) == ["Imported labels: 0. Already here: 2."]
    assert (spans(store, "my a.mp4"), video_named(store, "my a.mp4").suggested) == ([("clap", 5, 6)], "wave")


def test_another_letter_case_makes_no_second_action(store):
    label(store, "wave/b.mp4", "wave")
    bring_in(store, HEADER + "my a.mp4,WAVE,1,2\nmy a.mp4,Clap,3,4\nmy a.mp4,clap,5,6\nmy a.mp4,None,7,8\n")
    assert store.label_counts() == {"wave": 2, "Clap": 2, NOTHING: 1}


@pytest.mark.parametrize("form", READABLE)
def test_an_export_gives_the_labels_back_and_holds_no_suggestion(store, tmp_path, form):
    analyse(store, "my a.mp4", ("jump", 15, 18))
    for start_s, name in enumerate([*HOSTILE_NAMES, NOTHING]):
        label(store, "my a.mp4", name, start_s, start_s + 0.4)
    before = spans(store, "my a.mp4")
    export_folder(store.folder, tmp_path / "out.txt", form, 25)
    for _ in before:
        store.undo()
    report = bring_in(store, (tmp_path / "out.txt").read_text("utf-8-sig"), 25)
    assert (spans(store, "my a.mp4"), report) == (before, [f"Imported labels: {len(before)}."])


def test_folder_names_label_only_videos_that_have_no_label(store):
    label(store, "clap/b.mp4", "jump")
    assert importing.label_from_folder_names(store, store.videos()) == 1
    assert [video.actions for video in store.videos()] == [("jump",), (), ("wave",)]


def test_a_list_of_actions_is_read_as_people_save_it(tmp_path):
    (tmp_path / "actions.txt").write_bytes("\ufeffmy\u00a0wave \r\n\r\n挥手".encode())
    assert importing.read_action_list(tmp_path / "actions.txt") == ["my wave", "挥手"]
