"""The grid, and the keys that label what is selected in it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QWidget

from jointwise.gui.label.grid_view import GridView, Tile
from jointwise.gui.label.looks import GREY, label_colour, suggestion_text
from jointwise.gui.label.tasks import Tasks
from jointwise.gui.parts import STRETCH, button, column, heading, row, shortcut, text
from jointwise.video.container import VideoError
from jointwise.workflows.labelling.cells import Cell, preview
from jointwise.workflows.labelling.editor import Outcome, action_title
from jointwise.workflows.labelling.grid import Grid
from jointwise.workflows.labelling.grouping import PAGE_CELLS

_HINT = "Space select · A all · an action's key labels · Enter accept · X reject · O open · F1 all keys"


class GridPage(QWidget):
    """`exhausted` means that the last page was passed."""

    edited = pyqtSignal(object)
    opened = pyqtSignal(object)
    exhausted = pyqtSignal()

    def __init__(self, folder: Path, tasks: Tasks) -> None:
        super().__init__()
        self._folder, self._tasks = folder, tasks
        self.grid: Grid | None = None
        self.view, self.title = GridView(), heading("")
        accept, reject = partial(self._command, Grid.accept), partial(self._command, Grid.reject)
        top = row(self.title, STRETCH, button("Select all", self.view.pick_waiting, tip="A"))
        top.addWidget(button("Reject", reject, tip="X"))
        top.addWidget(button("Accept", accept, tip="Enter"))
        self.setLayout(column(top, self.view, text(_HINT, "muted", wrap=True), gap=6))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.view.activated.connect(self._open)
        acts: dict[str, Callable[[], object]] = {"Return": accept, "Enter": accept, "X": reject}
        acts |= {"O": self._open, "Space": self.view.toggle}
        acts |= {"A": self.view.pick_waiting, "Ctrl+A": self.view.pick_waiting, "Escape": self._unpick}
        acts |= dict.fromkeys(("Delete", "Backspace"), partial(self._command, Grid.clear))
        for keys, act in acts.items():
            shortcut(self, keys, act)
        moves = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
        for key, move in (moves | {"Home": (-PAGE_CELLS, 0), "End": (PAGE_CELLS, 0)}).items():
            shortcut(self, key, partial(self._move, *move, False))
            shortcut(self, f"Shift+{key}", partial(self._move, *move, True))

    def show_grid(self, grid: Grid) -> None:
        self.grid = grid
        self._show_page(grid)

    def turn(self, step: int) -> None:
        if self.grid and self.grid.turn(step):
            self._show_page(self.grid)
        elif step > 0:
            self.exhausted.emit()

    def show_videos(self, videos: list[int]) -> None:
        """Turn back to the nearest page that has one of them."""
        for number in range(self.grid.number, -1, -1) if self.grid and self.grid.pages else ():
            if self.grid and any(cell.video.id in videos for cell in self.grid.pages[number].cells):
                return self.turn(number - self.grid.number)

    def reload(self) -> None:
        if grid := self.grid:
            self.title.setText(grid.title)
            self.view.tiles = [_tile(grid, cell) for cell in grid.page.cells]
            self.view.update()

    def apply(self, action: str) -> None:
        self._command(lambda grid, cells: grid.label(cells, action))

    def example(self) -> Cell | None:
        return (
            self.grid.example(self.grid.page.cells[self.view.at]) if self.grid and self.view.tiles else None
        )

    def _move(self, across: int, down: int, extend: bool) -> None:
        self.view.move_by(across + down * self.view.columns, extend)

    def _unpick(self) -> None:
        self.view.picked = set()

    def _open(self) -> None:
        if cell := self.example():
            self.opened.emit(cell)

    def _command(self, act: Callable[[Grid, list[Cell]], str]) -> None:
        def run(grid: Grid) -> None:
            targets, had_work = self.view.targets(), bool(self.view.waiting())
            message = act(grid, [grid.page.cells[index] for index in targets])
            self.reload()
            waiting = self.view.waiting()
            after = self.view.at if len(targets) == 1 else 0
            self.view.picked = set()
            self.view.at = next(
                (index for index in waiting if index >= after), waiting[0] if waiting else self.view.at
            )
            self.edited.emit(Outcome(message, finished=had_work and not waiting))

        if (grid := self.grid) and self.view.tiles:
            self._tasks.attempt(lambda: run(grid))

    def _show_page(self, grid: Grid) -> None:
        self.view.at, self.view.picked = 0, set()
        self.reload()
        # The next page is read ahead, so that it is there when this one is done.
        cells = {cell.key: cell for page in grid.pages[grid.number : grid.number + 2] for cell in page.cells}
        self.view.previews = {key: frames for key, frames in self.view.previews.items() if key in cells}
        wanted = [cell for key, cell in cells.items() if key not in self.view.previews]

        def read(report: Callable[[object], None]) -> None:
            for cell in wanted:
                with suppress(VideoError):  # Its tile stays dark, and opening it says why.
                    report({cell.key: preview(self._folder, cell)})

        self._tasks.start("previews", read, on_progress=self.view.previews.update)


def _tile(grid: Grid, cell: Cell) -> Tile:
    span = cell.span
    place = span.place if (cell.video.people or 0) > 1 else None
    if actions := grid.actions_of(cell):
        return Tile(cell.key, "✓ " + ", ".join(map(action_title, actions)), label_colour(actions[0]), place)
    if grid.is_rejected(cell):
        return Tile(cell.key, f"not {span.action or 'this'}", GREY, place)
    name = cell.video.name.rpartition("/")[2]
    return Tile(cell.key, suggestion_text(span.action, span.confidence) if span.action else name, "", place)
