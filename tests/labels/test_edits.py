from dataclasses import replace

import pytest

from jointwise.labels import actions, edits
from jointwise.labels.label import NOTHING, State
from label_folders import HOSTILE_NAMES, analyse, label, make_folder, spans, video_named


@pytest.fixture
def store(tmp_path):
    with make_folder(tmp_path, "a.mp4", "b.mp4") as store:
        yield store


def test_a_second_label_for_the_whole_clip_replaces_the_first_but_spans_may_overlap(store):
    for fields in [("wave",), ("walk",), ("clap", 1, 3), ("talk", 2, 4)]:
        label(store, "a.mp4", *fields)
    assert spans(store, "a.mp4") == [("walk", 0, None), ("clap", 1, 3), ("talk", 2, 4)]


def test_an_action_and_nothing_never_overlap(store):
    label(store, "a.mp4", NOTHING)
    label(store, "a.mp4", "wave", 4, 10)
    label(store, "a.mp4", NOTHING, 6, 7)
    assert spans(store, "a.mp4") == [
        (NOTHING, 0, 4),
        ("wave", 4, 6),
        (NOTHING, 6, 7),
        ("wave", 7, 10),
        (NOTHING, 10, 20),
    ]


def test_nothing_for_the_whole_clip_fills_the_gaps_and_takes_no_span_away(store):
    label(store, "a.mp4", "wave", 4, 10)
    label(store, "a.mp4", NOTHING)
    assert spans(store, "a.mp4") == [(NOTHING, 0, 4), ("wave", 4, 10), (NOTHING, 10, 20)]


def test_two_people_have_labels_of_their_own(store):
    clip = store.clip(analyse(store, "a.mp4", people={1: 0.3, 2: 1.2}).id)
    label(store, "a.mp4", "wave", 1, 5, clip.place_of(1, 1, 5))
    label(store, "a.mp4", NOTHING, 1, 5, clip.place_of(2, 1, 5))
    assert spans(store, "a.mp4") == [("wave", 1, 5), (NOTHING, 1, 5)]


def test_a_new_analysis_that_renumbers_people_cannot_move_a_label(store):
    video = analyse(store, "a.mp4", people={1: 0.3, 2: 1.2})
    label(store, "a.mp4", "wave", 1, 5, store.clip(video.id).place_of(2, 1, 5))
    for people, person in [({1: 1.22, 2: 0.3}, 1), ({2: 0.3}, None), ({5: 0.3, 7: 1.2}, 7)]:
        clip = store.clip(analyse(store, "a.mp4", people=people).id)
        assert clip.person_of(clip.labels[0]) == person


def test_new_suggestions_leave_labels_alone_and_a_rejected_one_does_not_return(store):
    video = analyse(store, "a.mp4", ("wave", 1, 3), ("clap", 5, 7))
    wave, clap = store.clip(video.id).suggestions
    with store.edit("judge") as edit:
        edits.accept(edit, video.id, wave)
        edits.reject(edit, video.id, clap)
    analyse(store, "a.mp4", ("kick", 1, 3), ("clap", 5.2, 7.1), ("jump", 5, 7))
    clip = store.clip(video.id)
    assert [(each.action, each.source) for each in clip.labels] == [("wave", "accepted")]
    assert [each.action for each in clip.suggestions] == ["jump"]
    assert video_named(store, "a.mp4").state == State.STARTED


def test_accepting_takes_nothing_from_a_persons_label(store):
    video = analyse(store, "a.mp4", ("wave", 1, 9))
    label(store, "a.mp4", NOTHING, 0, 3)
    with store.edit("accept") as edit:
        edits.accept_all(edit, video.id)
    assert spans(store, "a.mp4") == [(NOTHING, 0, 3), ("wave", 3, 9)]


def test_split_halves_keep_their_person_and_merge_again(store):
    video = analyse(store, "a.mp4", people={1: 0.3, 2: 1.2})
    label(store, "a.mp4", "wave", 2, 10, store.clip(video.id).place_of(2, 2, 10))
    with store.edit("split") as edit:
        edits.split(edit, video.id, edit.clip(video.id).labels[0], 3, 20)
    clip = store.clip(video.id)
    assert [
        (clip.person_of(half), half.start_s <= half.place.time_s <= half.end_s) for half in clip.labels
    ] == [(2, True)] * 2
    with store.edit("merge") as edit:
        edits.merge_with_next(edit, video.id, clip.labels[1])
    assert spans(store, "a.mp4") == [("wave", 2, 10)]


def test_a_shortened_label_does_not_bring_its_suggestion_back(store):
    video = analyse(store, "a.mp4", ("wave", 1, 9))
    with store.edit("accept and shorten") as edit:
        edits.accept_all(edit, video.id)
        edits.change_label(edit, video.id, replace(edit.clip(video.id).labels[0], end_s=2))
    assert video_named(store, "a.mp4").state == State.LABELLED


def test_renaming_reaches_labels_and_suggestions_and_renaming_to_another_action_merges(store):
    label(store, "a.mp4", "wave", 1, 2)
    label(store, "a.mp4", "hello", 3, 4)
    analyse(store, "b.mp4", ("wave", 1, 3))
    for old, new, keys in [
        ("wave", "greet", {"greet": "1", "hello": "2"}),
        ("greet", "hello", {"hello": "2"}),
    ]:
        with store.edit("rename") as edit:
            actions.rename_action(edit, old, new)
        assert store.action_keys() == keys
        assert (spans(store, "a.mp4")[0][0], video_named(store, "b.mp4").suggested) == (new, new)
    store.undo()
    store.undo()
    assert (spans(store, "a.mp4")[0][0], video_named(store, "b.mp4").suggested) == ("wave", "wave")


def test_a_key_is_exchanged_with_the_action_that_had_it(store):
    with store.edit("keys") as edit:
        actions.add_actions(edit, ["a", "b", "a", "None"])
        actions.give_key(edit, "b", "1")
    assert store.action_keys() == {"a": "2", "b": "1"}


def test_names_stay_text(store):
    for index, name in enumerate(HOSTILE_NAMES):
        label(store, "a.mp4", name, index, index + 1)
    assert list(video_named(store, "a.mp4").actions) == list(store.action_keys()) == HOSTILE_NAMES
