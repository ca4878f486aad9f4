"""The workspace's jobs by name, and the one place where their failures reach the user."""

from collections.abc import Callable
from typing import Any

from jointwise.gui.jobs import EXPECTED_ERRORS, Job, explain
from jointwise.gui.parts import Notice


class Tasks:
    def __init__(self, notice: Notice) -> None:
        self.notice = notice
        self._named: dict[str, Job] = {}
        self._alive: set[Job] = set()

    def attempt(self, act: Callable[[], object]) -> bool:
        """Do it now. False if it failed, which the user is told."""
        try:
            act()
        except EXPECTED_ERRORS as error:
            self.notice.warn(explain(error))
            return False
        return True

    def start(
        self,
        name: str,
        work: Callable[[Callable[[Any], None]], object],
        on_success: Callable[[Any], object] = lambda _: None,
        on_progress: Callable[[Any], object] = lambda _: None,
        on_end: Callable[[], object] = lambda: None,
        quiet: bool = False,
    ) -> None:
        """It takes the place of a job with the same name. `on_end` also follows a failure, but no cancel."""
        self.cancel(name)
        job = self._named[name] = Job(work)
        self._alive.add(job)

        def end() -> None:
            job.wait()
            self._alive.discard(job)
            job.deleteLater()
            if self._named.get(name) is job:
                del self._named[name]
                on_end()

        job.succeeded.connect(lambda result: self.attempt(lambda: on_success(result)))
        job.progressed.connect(on_progress)
        job.finished.connect(end)
        if not quiet:
            job.failed.connect(self.notice.warn)
        job.start()

    def is_running(self, name: str) -> bool:
        return name in self._named

    def cancel(self, name: str) -> None:
        if job := self._named.pop(name, None):
            job.cancel()

    def shutdown(self) -> None:
        for name in list(self._named):
            self.cancel(name)
        for job in self._alive:
            job.wait()
