"""Executors for this machine. The standard process pool cannot say whose job crashed, and fails them all."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar
from multiprocessing.connection import Connection
from typing import Any

OnProgress = Callable[[Any, float], None]

_EXIT_WITHIN_S = 2.0
_PROGRESS_STEP = 0.002
_reporter: ContextVar[Callable[[float], None] | None] = ContextVar("reporter", default=None)


class WorkerCrashedError(Exception):
    """The process ended in the middle of a job."""


def report_progress(share: float) -> None:
    """For a running job to call. On a cluster, nobody listens."""
    if reporter := _reporter.get():
        reporter(share)


def _call(function: Callable[[Any], Any], job: Any, on_share: Callable[[float], None]) -> Any:
    told = 0.0

    def report(share: float) -> None:
        nonlocal told
        if share - told >= _PROGRESS_STEP:
            told = share
            on_share(share)

    token = _reporter.set(report)
    try:
        return function(job)
    finally:
        _reporter.reset(token)


class InProcess(Executor):
    """Does each job at once, on the calling thread."""

    def __init__(self, on_progress: OnProgress) -> None:
        self._on_progress = on_progress

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        (job,) = arguments
        future: Future[Any] = Future()
        try:
            future.set_result(_call(function, job, lambda share: self._on_progress(job, share)))
        except Exception as error:
            future.set_exception(error)
        return future


class WorkerPool(Executor):
    """A spawned process a worker. One that crashes fails its own job only, and is replaced."""

    def __init__(self, workers: int, on_progress: OnProgress) -> None:
        self._on_progress = on_progress
        self._threads = ThreadPoolExecutor(workers, "batch-worker")
        self._workers: dict[int, _Worker] = {}
        self._starting = threading.Lock()
        self._closed = False

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        return self._threads.submit(self._run, function, *arguments)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Always at once: an unfinished job has written nothing under a final name."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._starting:
            self._closed = True
        for worker in self._workers.values():
            worker.process.terminate()
        for worker in self._workers.values():
            worker.process.join(_EXIT_WITHIN_S)
            worker.process.kill()
        self._threads.shutdown()

    def _run(self, function: Callable[[Any], Any], job: Any) -> Any:
        with self._starting:
            if self._closed:
                raise WorkerCrashedError
            worker = self._workers.get(threading.get_ident())
            if worker is None or worker.crashed or not worker.process.is_alive():
                worker = self._workers[threading.get_ident()] = _Worker()
        return worker.run(function, job, lambda share: self._on_progress(job, share))


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.crashed = False
        self.process.start()
        theirs.close()

    def run(self, function: Callable[[Any], Any], job: Any, on_share: Callable[[float], None]) -> Any:
        try:
            self._pipe.send((function, job))
            while isinstance(message := self._pipe.recv(), float):
                on_share(message)
        except (EOFError, OSError) as error:
            self.crashed = True
            raise WorkerCrashedError from error
        value, failure = message
        if failure:
            raise failure
        return value


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the parent acts on it.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # Unwinding removes a half-written file.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError, SystemExit):
        while True:
            function, job = pipe.recv()
            outcome: tuple[Any, Exception | None]
            try:
                outcome = _call(function, job, lambda share: pipe.send(float(share))), None
            except Exception as error:
                outcome = None, error
            pipe.send(outcome)
    os._exit(0)  # Taking torch apart would cost half a second.


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
        time.sleep(_EXIT_WITHIN_S)
        os._exit(1)
