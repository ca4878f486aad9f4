"""Finding spans like a given one, anywhere in the folder."""

from collections.abc import Iterator

import numpy as np

from jointwise.errors import JointwiseError
from jointwise.labels.label import Label, Video
from jointwise.labels.likeness import likeness, whitened
from jointwise.labels.places import main_person
from jointwise.labels.store import LabelStore
from jointwise.workflows.labelling.cells import Cell
from jointwise.workflows.labelling.editor import is_short


class MomentIndex:
    """Every moment of the folder as a row of `vectors`, with its video and its person, start and end."""

    def __init__(self, store: LabelStore, videos: dict[int, Video]) -> None:
        self._store = store
        moments = {id_: own for id_, own in store.moments().items() if id_ in videos}
        # While a model of another size takes over, only the features of the commoner one are compared.
        widths = [own.features.shape[1] for own in moments.values()]
        width = max(set(widths), key=widths.count, default=0)
        moments = {id_: own for id_, own in moments.items() if own.features.shape[1] == width}
        if not moments:
            raise JointwiseError(
                "Nobody has been found in these videos yet. Wait for the analysis, then try again."
            )
        self.videos = {id_: videos[id_] for id_ in moments}
        self.owners = np.concatenate([np.full(len(own.spans), id_) for id_, own in moments.items()])
        self.spans = np.concatenate([own.spans for own in moments.values()])
        self.vectors = whitened(np.concatenate([own.features for own in moments.values()]))

    def vector_of(self, cell: Cell) -> np.ndarray | None:
        span, clip = cell.span, self._store.clip(cell.video.id)
        person = clip.person_of(span) if span.place else main_person(clip.trails, span.start_s, span.end_s)
        rows = np.flatnonzero(self.owners == cell.video.id)
        people, starts_s, ends_s = self.spans[rows].T
        overlaps_s = (np.minimum(ends_s, span.until_s) - np.maximum(starts_s, span.start_s)).clip(0)
        weights = overlaps_s**2 * (people == person)
        return np.average(self.vectors[rows], axis=0, weights=weights) if weights.any() else None

    def cell_at(self, row: int, action: str = "") -> Cell:
        video = self.videos[int(self.owners[row])]
        if is_short(video):
            return Cell(video, Label(action))
        person, start_s, end_s = self.spans[row].tolist()
        place = self._store.clip(video.id).place_of(int(person), start_s, end_s)
        return Cell(video, Label(action, round(start_s, 3), round(end_s, 3), place))


class Search:
    """`action` is what a match is labelled with, and "" until that is known."""

    def __init__(self, store: LabelStore, videos: dict[int, Video], example: Cell) -> None:
        self._store, self._index, self._example = store, MomentIndex(store, videos), example
        self.action = example.span.action
        if self._index.vector_of(example) is None:
            raise JointwiseError(
                "Nobody was found in that span, so there is nothing to compare. Choose another."
            )

    def ranked(self, matches: list[Cell], mismatches: list[Cell], shown: list[Cell]) -> Iterator[Cell]:
        """Unlabelled spans, the most alike first, that overlap neither each other nor any shown before."""

        def vectors(cells: list[Cell]) -> list[np.ndarray]:
            return [vector for vector in map(self._index.vector_of, cells) if vector is not None]

        scores = likeness(self._index.vectors, vectors([self._example, *matches]), vectors(mismatches))
        taken: dict[int, list[Label]] = {}
        for cell in (self._example, *shown):
            taken.setdefault(cell.video.id, []).append(cell.span)
        for row in np.argsort(-scores).tolist():
            cell = self._index.cell_at(row, self.action)
            clip, others = self._store.clip(cell.video.id), taken.setdefault(cell.video.id, [])
            repeated = any(
                other.overlap_s(cell.span) > 0.01 and clip.speaks_for(other, cell.span) for other in others
            )
            if not repeated and not cell.labels_in(clip):
                others.append(cell.span)
                yield cell
