"""Labelling many clips at once, a page at a time."""

from dataclasses import replace
from itertools import islice

from jointwise.errors import JointwiseError
from jointwise.labels import edits
from jointwise.labels.label import ACCEPTED, MANUAL
from jointwise.labels.sheet import MODEL
from jointwise.labels.store import LabelStore
from jointwise.labels.store.journal import Edit
from jointwise.workflows.labelling.cells import Cell, Page
from jointwise.workflows.labelling.editor import action_title
from jointwise.workflows.labelling.grouping import PAGE_CELLS
from jointwise.workflows.labelling.similar import Search


class Grid:
    """Pages stay as they were made, so that nothing moves under the hand. A search adds more."""

    def __init__(self, store: LabelStore, pages: list[Page], search: Search | None = None) -> None:
        self._store, self._search = store, search
        self._declined: set[Cell] = set()
        self.pages, self.number = pages, 0
        self._search_on()

    @property
    def page(self) -> Page:
        return self.pages[self.number] if self.pages else Page("Nothing is waiting here", [])

    @property
    def title(self) -> str:
        of_all = "" if self._search else f" of {len(self.pages)}"
        return f"{self.page.title}  ·  page {self.number + 1}{of_all}" if self.pages else self.page.title

    def turn(self, step: int) -> bool:
        """False if there is no such page."""
        if self.number + step == len(self.pages):
            self._search_on()
        if not 0 <= self.number + step < len(self.pages):
            return False
        self.number += step
        return True

    def actions_of(self, cell: Cell) -> list[str]:
        return list(dict.fromkeys(label.action for label in cell.labels_in(self._store.clip(cell.video.id))))

    def example(self, cell: Cell) -> Cell:
        """The cell under the name that a person gave it, to find more of."""
        return replace(cell, span=replace(cell.span, action=next(iter(self.actions_of(cell)), "")))

    def is_rejected(self, cell: Cell) -> bool:
        clip = self._store.clip(cell.video.id)
        rejected = any(
            r.action == cell.span.action and r.overlap_s(cell.span)
            for r in clip.rejections
            if clip.speaks_for(cell.span, r)
        )
        return cell in self._declined or rejected

    def is_done(self, cell: Cell) -> bool:
        return bool(self.actions_of(cell)) or self.is_rejected(cell)

    def label(self, cells: list[Cell], action: str) -> str:
        with self._store.edit(f"label {len(cells)} as {action_title(action)}") as edit:
            for cell in cells:
                _label(edit, cell, action, MANUAL)
        if self._search and not self._search.action:
            self._search.action = action
        return f"Labelled {len(cells)} as {action_title(action)}."

    def accept(self, cells: list[Cell]) -> str:
        """Those that have been labelled or rejected stay as they are."""
        proposals = {
            cell: cell.span.action or (self._search.action if self._search else "") for cell in cells
        }
        waiting = [cell for cell in cells if proposals[cell] and not self.is_done(cell)]
        if not waiting:
            raise JointwiseError("No suggestion is waiting there. Press an action's key to label it.")
        with self._store.edit(f"accept {len(waiting)} in the grid") as edit:
            for cell in waiting:
                _label(edit, cell, proposals[cell], ACCEPTED)
        return f"Accepted {len(waiting)}."

    def reject(self, cells: list[Cell]) -> str:
        waiting = [cell for cell in cells if not self.is_done(cell)]
        with self._store.edit(f"reject {len(waiting)} in the grid") as edit:
            for cell in waiting:
                if cell.span.action:
                    edits.reject(edit, cell.video.id, cell.span)
        self._declined.update(cell for cell in waiting if not cell.span.action)
        return f"Rejected {len(waiting)}."

    def clear(self, cells: list[Cell]) -> str:
        """A cell of a whole clip leaves the labels of its spans."""
        with self._store.edit(f"clear {len(cells)} in the grid") as edit:
            for cell in cells:
                for label in cell.labels_in(edit.clip(cell.video.id)):
                    if (label.end_s is None) == (cell.span.end_s is None):
                        edit.remove(label)
        return f"Labels deleted: {len(edit.changes)}."

    def _search_on(self) -> None:
        if not self._search:
            return
        shown = [cell for page in self.pages for cell in page.cells]
        matches = [cell for cell in shown if self._search.action in self.actions_of(cell)]
        mismatches = [cell for cell in shown if cell not in matches and self.is_done(cell)]
        if cells := list(islice(self._search.ranked(matches, mismatches, shown), PAGE_CELLS)):
            self.pages.append(Page(f"Similar to {action_title(self._search.action) or 'the example'}", cells))


def _label(edit: Edit, cell: Cell, action: str, source: str) -> None:
    label = replace(
        cell.span,
        action=action,
        source=source,
        confidence=cell.span.confidence if source == ACCEPTED else None,
    )
    clip = edit.clip(cell.video.id)
    if cell.span.source == MODEL and not clip.is_settled(cell.span):
        edits.accept(edit, cell.video.id, cell.span, action)
    else:
        edits.put_label(edit, cell.video.id, label, cell.video.info.duration_s if cell.video.info else None)
