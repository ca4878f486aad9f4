"""How a batch shows itself in a terminal or a log."""

import sys
import time
from collections import Counter
from datetime import timedelta
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

lazy from jointwise.labels.result import Result

_LOG_EVERY_S = 30.0
_ESTIMATE_AFTER_S = 2.0


class BatchConsole:
    """A bar in a terminal. In a log, such as a SLURM job's, a line now and then."""

    def __init__(self) -> None:
        console = Console(stderr=True, soft_wrap=True)
        self._in_terminal = console.is_terminal
        self._bar = Progress(
            BarColumn(),
            TaskProgressColumn(),
            TextColumn("{task.description}"),
            console=console,
            transient=True,
            refresh_per_second=4,
            redirect_stdout=sys.stdout.isatty(),
            disable=not self._in_terminal,
        )
        self._task = self._bar.add_task("", total=1.0)
        self._logged_s = time.monotonic()
        # The estimate starts at the first progress, which leaves out the time taken to load.
        self._first: tuple[float, float] | None = None

    def progress(self, share: float, videos_left: int) -> None:
        now_s, text = time.monotonic(), f"{counted(videos_left, 'video')} to go"
        if share:
            first_s, first_share = self._first = self._first or (now_s, share)
            if now_s - first_s > _ESTIMATE_AFTER_S and share > first_share:
                left_s = (now_s - first_s) * (1 - share) / (share - first_share)
                text += f", {timedelta(seconds=round(left_s))} left"
        self._bar.update(self._task, completed=share, description=text)
        if not self._in_terminal and now_s - self._logged_s > _LOG_EVERY_S:
            self._logged_s = now_s
            self.message(f"{share:.0%}: {text}")

    def result(self, result: Result) -> None:
        bouts = Counter(segment.action for segment in result.segments)
        actions = ", ".join(f"{action} ({count})" for action, count in bouts.most_common()) or "no action"
        people = "1 person" if len(result.people) == 1 else f"{len(result.people)} people"
        print(f"{result.path}: {f'{people}, {actions}' if result.people else 'nobody seen'}", flush=True)
        if result.video.partial:
            self.message(
                f"{result.path} is cut off or damaged. Its readable part, up to "
                f"{result.video.duration_s:.1f} s, was analysed and marked as partial. "
                "Copy it again to get the rest."
            )

    def message(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    def __enter__(self) -> Self:
        self._bar.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        if self._in_terminal:
            self._bar.stop()


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
