import pytest

from jointwise.errors import JointwiseError
from jointwise.labels.label import NOTHING
from jointwise.workflows.labelling.choices import choices
from jointwise.workflows.labelling.editor import Editor
from label_folders import analyse, spans


def test_an_action_goes_to_the_marks_then_the_selection_then_the_whole_clip(store):
    editor = Editor(store, analyse(store, "a.mp4"))
    editor.mark(in_s=5)
    assert not editor.apply("wave", time_s=2).finished
    editor.select_beside(1)
    editor.apply("clap", 0)
    editor.select(None)
    assert editor.apply("walk", 0).finished
    assert spans(store, "a.mp4") == [("walk", 0, None), ("clap", 2, 5)]


def test_accepting_and_rejecting_go_on_to_the_next_suggestion(store):
    editor = Editor(store, analyse(store, "a.mp4", ("wave", 1, 3), ("jump", 5, 7), ("run", 9, 11)))
    outcomes = [editor.accept(0), editor.reject(5), editor.apply("walk", 9)]
    assert [(each.seek_s, each.finished) for each in outcomes] == [(5, False), (9, False), (None, True)]
    assert [(each.action, each.source) for each in editor.clip.labels] == [
        ("wave", "accepted"),
        ("walk", "manual"),
    ]
    with pytest.raises(JointwiseError, match="Nothing is suggested"):
        editor.accept(0)


def test_accepting_labels_all_of_a_short_clip(store):
    assert Editor(store, analyse(store, "a.mp4", ("wave", 1, 2), duration_s=3)).accept(0).finished
    assert spans(store, "a.mp4") == [("wave", 0, None)]


def test_a_dragged_suggestion_is_accepted_with_its_new_edges_as_one_edit(store):
    editor = Editor(store, analyse(store, "a.mp4", ("wave", 1, 3)))
    editor.move(editor.suggestions[0], 2.5, 6)
    assert (spans(store, "a.mp4"), editor.suggestions) == ([("wave", 2.5, 6)], [])
    store.undo()
    editor.reload()
    assert (spans(store, "a.mp4"), len(editor.suggestions)) == ([], 1)


def test_the_chosen_person_stays_chosen_when_people_are_renumbered(store):
    editor = Editor(store, analyse(store, "a.mp4", people={1: 0.3, 2: 1.2}))
    editor.choose(2)
    editor.reload(analyse(store, "a.mp4", people={1: 1.2, 2: 0.3}))
    editor.apply("wave", 0)
    assert [each.place.x for each in editor.clip.labels] == [1.2]
    editor.choose(2)
    editor.give_to_person(0)
    assert [each.place.x for each in editor.clip.labels] == [0.3]


def test_a_span_of_no_length_is_refused_and_the_clip_is_not_labelled_instead(store):
    editor = Editor(store, analyse(store, "a.mp4"))
    editor.mark(in_s=2)
    with pytest.raises(JointwiseError, match="no length"):
        editor.apply("wave", 2)
    assert spans(store, "a.mp4") == []


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", ["long jump", "jumping_jack", NOTHING]),
        ("ju", ["jumping_jack", "long jump", "ju", "jump"]),
        ("Jump", ["jump", "jumping_jack", "long jump"]),
        ("jumping j", ["jumping_jack", "jumping j"]),
        ("nothing", [NOTHING, "nothing"]),
        ("<b>x</b>", ["<b>x</b>"]),
    ],
)
def test_typing_offers_the_best_match_first(typed, first):
    assert choices(typed, ["long jump", "jumping_jack"], ["jump", "wave"]) == first
