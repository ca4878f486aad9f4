"""The jobs that need real poses, on a drawn figure that waves from 1.2 s to 4.3 s."""

import pickle

import pytest

from clips import numbered_clip, waving_clip
from commands import TINY_MODEL
from jointwise.errors import CancelledError, JointwiseError
from jointwise.labels.actions import add_actions
from jointwise.labels.files import parse_labels
from jointwise.labels.label import NOTHING, State
from jointwise.labels.places import Place
from jointwise.labels.store import LabelStore
from jointwise.workflows.labelling import importing
from jointwise.workflows.labelling.examples import labelled_examples
from jointwise.workflows.labelling.exporting import export_folder
from jointwise.workflows.labelling.suggesting import MODEL_NAME, Suggester
from jointwise.workflows.labelling.training import train_folder
from jointwise.workflows.settings import Settings
from jtgraphformer.spec import ModelSpec
from label_folders import label, spans, video_named

TINY = Settings(TINY_MODEL)


def ignore(_):
    pass


@pytest.fixture
def store(tmp_path):
    waving_clip(tmp_path / "videos" / "a.mp4")
    numbered_clip(tmp_path / "videos" / "empty.mp4", 5, 10)
    (tmp_path / "videos" / "bad.mp4").write_bytes(b"not a video")
    with LabelStore(tmp_path / "videos") as store:
        store.scan()
        yield store


def test_suggesting_tells_a_wave_an_empty_room_and_a_bad_file_apart_and_goes_on_where_it_stopped(store):
    def stop_after_one(counts):
        if counts[0]:
            raise CancelledError

    suggester = Suggester(store.folder, Settings())
    suggester.prefer(video_named(store, "empty.mp4"))
    with pytest.raises(CancelledError):
        suggester.run(stop_after_one)
    assert [video.state for video in store.videos()] == [State.WAITING, State.WAITING, State.NOBODY]
    progress = []
    suggester.run(progress.append)
    store.check()
    assert progress[0] == (1, 3)
    assert [video.state for video in store.videos()] == [State.SUGGESTED, State.UNREADABLE, State.NOBODY]
    assert video_named(store, "a.mp4").suggested == "wave"


def test_training_makes_the_folders_model_suggest_and_leaves_the_labels(store):
    label(store, "a.mp4", "hello", 1.2, 2.2)
    label(store, "bad.mp4", "hello")
    report = train_folder(store.folder, TINY, ["hello"], ignore).report
    assert "hello: 1 example" in report
    assert "bad.mp4" in report
    assert ModelSpec.read(store.folder / MODEL_NAME).class_names[1:] == ["hello"]
    Suggester(store.folder, TINY).run(ignore)
    assert video_named(store, "a.mp4").guess == "hello"
    assert spans(store, "a.mp4") == [("hello", 1.2, 2.2)]


def test_training_keeps_the_models_actions_while_one_of_them_has_no_example(store):
    label(store, "a.mp4", "hello")
    with store.edit("add") as edit:
        add_actions(edit, ["wave"])
    train_folder(store.folder, TINY, list(store.action_keys()), ignore)
    assert {"hello", "wave"} <= set(ModelSpec.read(store.folder / MODEL_NAME).class_names)


def test_training_with_nobody_in_the_labelled_clips_says_so(store):
    label(store, "empty.mp4", "hello")
    with pytest.raises(JointwiseError, match="nothing to learn from"):
        train_folder(store.folder, TINY, ["hello"], ignore)
    assert not (store.folder / MODEL_NAME).exists()


def test_a_label_of_somebody_who_is_not_found_teaches_nothing(store):
    label(store, "a.mp4", "hello", 1, 2)
    label(store, "a.mp4", NOTHING, 4.5, 5)
    label(store, "a.mp4", "other", 2, 3, Place(2.5, 0.05, 0.05))
    notes = []
    examples = labelled_examples(store.folder, TINY, notes=notes)
    assert [(each.action, each.span_s) for each in examples] == [("hello", (1, 2)), (None, (4.5, 5))]
    assert "person was not found: 1" in notes[0]


def test_an_imported_persons_number_becomes_a_place(store):
    sheet = parse_labels("video,person,action,start_s,end_s\na.mp4,1,wave,1,2\na.mp4,7,clap,1,2\n")
    importing.store_import(store, importing.prepare_import(sheet, store.folder, store.videos(), TINY), "")
    labels = store.clip(video_named(store, "a.mp4").id).labels
    assert [(bool(each.place), each.subject) for each in labels] == [(True, ""), (False, "7")]


def test_skeletons_are_coco_joints_in_pixels(store, tmp_path):
    label(store, "a.mp4", "wave", 1, 4)
    label(store, "empty.mp4", "wave")
    assert "empty.mp4" in export_folder(store.folder, tmp_path / "out.pkl")[0]
    content = pickle.loads((tmp_path / "out.pkl").read_bytes())
    (sample,) = content["annotations"]
    assert content["split"]["train"] + content["split"]["val"] == [sample["frame_dir"]]
    assert (sample["keypoint"].shape, sample["keypoint_score"].shape) == ((1, 30, 17, 2), (1, 30, 17))
    (height, width), (x, y) = sample["img_shape"], sample["keypoint"][0, 0].T
    assert 0 < y[0] < y[5] < y[11] < y[13] < y[15] < height
    assert 0.3 * width < x[6] < x[5] < 0.7 * width
