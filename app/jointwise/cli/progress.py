"""Progress of teaching, training and evaluation, on stderr."""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Self

from rich.console import Console
from rich.progress import Progress, TaskID

_LOG_EVERY_S = 60.0


class Stages:
    """A bar a stage in a terminal, and a line now and then in a log. `notes` are printed at the end."""

    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
        self._bars = Progress(console=self._console, transient=True, disable=not self._console.is_terminal)
        self._tasks: dict[str, TaskID] = {}
        self._logged_s = time.monotonic()
        self.notes: list[str] = []

    def stage(self, title: str) -> Callable[[float], None]:
        return partial(self.update, title)

    def update(self, title: str, share: float) -> None:
        if title not in self._tasks:
            self._tasks[title] = self._bars.add_task(title, total=1.0)
        self._bars.update(self._tasks[title], completed=share)
        if self._bars.disable and time.monotonic() - self._logged_s > _LOG_EVERY_S:
            self.message(f"{title}: {share:.0%}")

    def message(self, text: str) -> None:
        self._logged_s = time.monotonic()
        self._console.print(text)

    def __enter__(self) -> Self:
        self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bars.disable:
            self._bars.stop()
        for note in self.notes:
            print(note, file=sys.stderr)
