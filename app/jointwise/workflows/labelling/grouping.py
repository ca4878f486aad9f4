"""Pages of clips that are likely to get the same label."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from jointwise.labels.label import OPEN_STATES, Label, State, Video
from jointwise.labels.likeness import groups_of_alike
from jointwise.labels.store import LabelStore
from jointwise.workflows.labelling.cells import Cell, Page
from jointwise.workflows.labelling.editor import action_title, is_short
from jointwise.workflows.labelling.similar import MomentIndex

PAGE_CELLS = 20
# Pages are made for this many at a time, and again when the last is passed.
_MOST_CELLS = 2000
# A longer video is not shown whole, since its label would be given unseen.
_WHOLE_UP_TO_S = 12.0


def _fits_a_cell(video: Video) -> bool:
    return not video.actions and video.info is not None and video.info.duration_s <= _WHOLE_UP_TO_S


def _paged(title: str, cells: list[Cell]) -> list[Page]:
    return [Page(title, cells[first : first + PAGE_CELLS]) for first in range(0, len(cells), PAGE_CELLS)]


def _nobody_pages(videos: list[Video]) -> list[Page]:
    return _paged("Nobody found", [Cell(v, Label("")) for v in videos if v.people == 0 and _fits_a_cell(v)])


def pages_by_suggestion(store: LabelStore, videos: list[Video]) -> list[Page]:
    """The surest first. Clips with no suggestion follow by their likeliest action, on pages of their own."""
    videos = sorted(
        (v for v in videos if v.state in OPEN_STATES), key=lambda v: (-v.confidence, -(v.certainty or 0))
    )

    def cells_of(video: Video) -> list[Cell]:
        if video.suggested and (video.actions or not is_short(video)):
            return [Cell(video, suggestion) for suggestion in store.clip(video.id).suggestions]
        if (action := video.suggested or video.guess) and _fits_a_cell(video):
            return [Cell(video, Label(action, confidence=video.confidence or None))]
        return []

    groups: dict[str, list[Cell]] = {}
    cells = islice(chain.from_iterable(map(cells_of, videos)), _MOST_CELLS)
    for cell in sorted(cells, key=lambda cell: -(cell.span.confidence or 0)):
        kind = "Suggested" if cell.video.suggested else "Perhaps"
        groups.setdefault(f"{kind}: {cell.span.action}", []).append(cell)
    pages = [page for title, cells in groups.items() for page in _paged(title, cells)]
    return pages + _nobody_pages(videos)


def pages_by_label(store: LabelStore, videos: list[Video]) -> list[Page]:
    """For checking what has been labelled. Labels that the model disagrees with come first."""
    groups: dict[str, list[Cell]] = {}
    for video in videos:
        for label in store.clip(video.id).labels if video.actions and video.state != State.MISSING else ():
            groups.setdefault(label.action, []).append(Cell(video, label))
    return [
        page
        for action, cells in sorted(groups.items())
        for page in _paged(
            f"Labelled: {action_title(action)}", sorted(cells, key=lambda c: c.video.guess == c.span.action)
        )
    ]


def pages_by_likeness(store: LabelStore, videos: list[Video], everything: dict[int, Video]) -> list[Page]:
    videos = [video for video in videos if video.state in OPEN_STATES]
    index = MomentIndex(store, everything)

    def cells_of(video: Video) -> Iterator[Cell]:
        if _fits_a_cell(video):
            yield Cell(video, Label(""))
            return
        clip = store.clip(video.id)
        for row in np.flatnonzero(index.owners == video.id)[::2].tolist():  # Neighbours overlap by half.
            if not (cell := replace(index.cell_at(row), video=video)).labels_in(clip):
                yield cell

    cells = islice(chain.from_iterable(cells_of(v) for v in videos if v.id in index.videos), _MOST_CELLS)
    known = [(cell, vector) for cell in cells if (vector := index.vector_of(cell)) is not None]
    groups = groups_of_alike(np.array([vector for _, vector in known]), 3 * PAGE_CELLS // 4)
    pages = [_paged(f"Alike, group {n}", [known[i][0] for i in group]) for n, group in enumerate(groups, 1)]
    return [*chain.from_iterable(pages), *_nobody_pages(videos)]
