from dataclasses import replace

import numpy as np
import pytest

from jointwise.errors import JointwiseError
from jointwise.labels.label import Label
from jointwise.workflows.labelling.cells import Cell
from jointwise.workflows.labelling.grid import Grid
from jointwise.workflows.labelling.grouping import pages_by_likeness, pages_by_suggestion
from jointwise.workflows.labelling.similar import Search
from label_folders import analyse, label, make_folder, spans, video_named


def by_id(store):
    return {video.id: video for video in store.videos()}


@pytest.fixture
def grid(store):
    analyse(store, "a.mp4", ("wave", 0.5, 1), duration_s=2)
    analyse(store, "b.mp4", ("wave", 1, 3), ("jump", 5, 7))
    analyse(store, "c.mp4", ("wave", 0.5, 1), duration_s=2)
    analyse(store, "d.mp4", people={}, duration_s=2)
    return Grid(store, pages_by_suggestion(store, store.videos()))


def test_a_mere_guess_is_not_accepted_with_a_page_of_suggestions(store):
    suggested = analyse(store, "a.mp4", ("wave", 0.5, 1), duration_s=2)
    guessed = replace(analyse(store, "b.mp4", duration_s=2), guess="wave")
    pages = pages_by_suggestion(store, [guessed, suggested])
    assert [(page.title, [cell.video.name for cell in page.cells]) for page in pages] == [
        ("Suggested: wave", ["a.mp4"]),
        ("Perhaps: wave", ["b.mp4"]),
    ]


def test_a_page_has_one_suggestion_with_short_clips_whole_and_long_ones_in_spans(grid):
    assert [(page.title, [(c.video.name, c.span.end_s) for c in page.cells]) for page in grid.pages] == [
        ("Suggested: wave", [("a.mp4", None), ("b.mp4", 3), ("c.mp4", None)]),
        ("Suggested: jump", [("b.mp4", 7)]),
        ("Nobody found", [("d.mp4", None)]),
    ]


def test_accepting_a_page_spares_what_was_rejected_and_is_one_undo(store, grid):
    grid.reject(grid.page.cells[2:])
    grid.accept(grid.page.cells)
    names = ("a.mp4", "b.mp4", "c.mp4")
    assert [spans(store, name) for name in names] == [[("wave", 0, None)], [("wave", 1, 3)], []]
    store.undo()
    assert [grid.is_done(cell) for cell in grid.page.cells] == [False, False, True]


def test_a_clip_with_nobody_in_it_has_nothing_to_accept(grid):
    with pytest.raises(JointwiseError, match="No suggestion"):
        grid.accept(grid.pages[-1].cells)


@pytest.fixture
def kinds(tmp_path):
    """Thirty short clips of each of three kinds."""
    random, names = np.random.default_rng(0), [f"{kind}/{n}.mp4" for kind in range(3) for n in range(30)]
    with make_folder(tmp_path / "kinds", *names) as store, store.database.transaction():
        for name in names:
            features = np.eye(16)[int(name[0])] + random.normal(0, 0.15, (1, 16))
            analyse(store, name, duration_s=2, features=features)
        yield store


def test_pages_by_likeness_hold_each_open_clip_once_and_mostly_one_kind(kinds):
    label(kinds, "0/0.mp4", "wave")
    pages = [[c.video.name for c in p.cells] for p in pages_by_likeness(kinds, kinds.videos(), by_id(kinds))]
    assert sorted(name for page in pages for name in page) == [video.name for video in kinds.videos()[1:]]
    assert sum(np.bincount([int(name[0]) for name in page]).max() for page in pages) >= 80


def test_matches_improve_the_search_and_nothing_is_shown_twice(kinds):
    # The example is as like the second kind as the first.
    example = Cell(analyse(kinds, "0/0.mp4", duration_s=2, features=[[1, 1] + [0] * 14]), Label(""))
    grid = Grid(kinds, [], Search(kinds, by_id(kinds), example))
    first = grid.page.cells
    matches = [cell for cell in first if cell.video.name[0] == "0"]
    assert 4 < len(matches) < 16
    grid.label(matches[:1], "wave")
    grid.accept(matches)
    grid.reject(first)
    grid.turn(1)
    assert all(spans(kinds, cell.video.name) == [("wave", 0, None)] for cell in matches)
    assert [cell.video.name[0] for cell in grid.page.cells[:10]] == ["0"] * 10
    assert not {cell.video.name for cell in first} & {cell.video.name for cell in grid.page.cells}


def test_a_search_finds_a_span_inside_a_long_video(store):
    analyse(store, "a.mp4", features=np.eye(4)[[0, 1, 1, 1]])
    analyse(store, "b.mp4", features=np.eye(4)[[2, 3, 0, 1]])
    example = Cell(video_named(store, "a.mp4"), Label("wave", 1, 4))
    grid = Grid(store, [], Search(store, by_id(store), example))
    grid.accept(grid.page.cells[:1])
    assert spans(store, "b.mp4") == [("wave", 10, 15)]
