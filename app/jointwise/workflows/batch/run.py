"""Running a batch: what is done already, what is left, and the tables at the end."""

import errno
import tempfile
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, Future, as_completed
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

lazy import psutil

from jointwise.errors import JointwiseError
from jointwise.labels.result import Result
from jointwise.pose.networks import load_networks, named_location
from jointwise.threads import ThreadBudget
from jointwise.video.container import VideoError
from jointwise.workflows.batch.cluster import cluster_executor, is_worker_lost
from jointwise.workflows.batch.inputs import gather_inputs
from jointwise.workflows.batch.job import RESULT, Job, recipe_of
from jointwise.workflows.batch.tables import write_tables
from jointwise.workflows.batch.work import close_analyzer, do_job
from jointwise.workflows.batch.workers import InProcess, OnProgress, WorkerCrashedError, WorkerPool
from jointwise.workflows.settings import Settings
from jtgraphformer.errors import JTGraphFormerError
from jtgraphformer.files import replacing

_BYTES_A_WORKER = 2**30
_STOP_EVERYTHING = {errno.ENOSPC, errno.EDQUOT, errno.EROFS}


@dataclass(frozen=True)
class Batch:
    """`extras` are endings from `job`. `workers` None means one a core, as far as memory allows."""

    paths: list[Path]
    out: Path
    settings: Settings
    extras: tuple[str, ...] = ()
    workers: int | None = None
    scheduler: str | None = None


@dataclass(frozen=True)
class BatchReport:
    analysed: int
    kept: int
    failed: int


class Listener(Protocol):
    def progress(self, share: float, videos_left: int) -> None:
        """May be called from any thread."""

    def result(self, result: Result) -> None: ...

    def message(self, text: str) -> None: ...


def run_batch(batch: Batch, listener: Listener) -> BatchReport:
    """A bad video is reported and passed over. What would fail every video raises."""
    out, settings = batch.out.absolute(), _with_full_paths(batch.settings)
    recipe = recipe_of(settings)
    inputs = gather_inputs(batch.paths, out)
    for problem in inputs.problems:
        listener.message(problem)
    if not inputs.videos:
        return BatchReport(0, 0, len(inputs.problems))
    _check_writable(out)
    jobs = [Job(video, name, out, batch.extras, settings, recipe) for name, video in inputs.videos.items()]
    results = {job.name: job.earlier_result() for job in jobs}
    left = [job for job in jobs if results[job.name] is None]
    for result in filter(None, results.values()):
        listener.result(result)
    if left:
        results |= _do_jobs(left, batch, listener, only_video=len(jobs) == 1)
    if any(results.values()):  # A mistyped path should not empty the tables of an earlier run.
        write_tables(results, out)
    failed = sum(result is None for result in results.values())
    return BatchReport(len(left) - failed, len(jobs) - len(left), failed + len(inputs.problems))


class _Tally:
    """Progress weighted by file size, which is known without opening a file."""

    def __init__(self, jobs: list[Job], listener: Listener) -> None:
        self.sizes = {job.name: _size_bytes(job.video) + 1 for job in jobs}
        self._listener = listener
        self._total, self._done, self._left = sum(self.sizes.values()), 0, len(jobs)
        self._running: dict[str, float] = {}
        self._tell()

    def advance(self, job: Job, share: float) -> None:
        self._running[job.name] = share * self.sizes[job.name]
        self._tell()

    def finish(self, job: Job) -> None:
        self._running.pop(job.name, None)
        self._done += self.sizes[job.name]
        self._left -= 1
        self._tell()

    def _tell(self) -> None:
        self._listener.progress((self._done + sum(self._running.copy().values())) / self._total, self._left)


def _do_jobs(jobs: list[Job], batch: Batch, listener: Listener, only_video: bool) -> dict[str, Result | None]:
    if not batch.scheduler and not only_video:
        load_networks(batch.settings.pose.networks)  # Or else each worker would fetch them.
    cores = batch.settings.threads.cores
    workers = 1 if only_video else min(batch.workers or _workers_that_fit(cores), len(jobs))
    threads = ThreadBudget(1 if batch.scheduler else max(cores // workers, 1))
    tally = _Tally(jobs, listener)
    # The largest first, so that no worker is left alone with a long video at the end.
    jobs = sorted(jobs, key=lambda job: -tally.sizes[job.name])
    with _executor(batch, None if only_video else workers, tally.advance, listener) as executor:
        futures = {
            executor.submit(do_job, replace(job, settings=replace(job.settings, threads=threads))): job
            for job in jobs
        }
        results = {}
        for future in as_completed(futures):
            job = futures[future]
            results[job.name] = _collect(future, job, listener)
            tally.finish(job)
        return results


@contextmanager
def _executor(
    batch: Batch, workers: int | None, on_progress: OnProgress, listener: Listener
) -> Iterator[Executor]:
    if batch.scheduler:
        with cluster_executor(batch.scheduler, listener.message) as executor:
            yield executor
    elif workers:
        with WorkerPool(workers, on_progress) as executor:
            yield executor
    else:
        try:
            yield InProcess(on_progress)
        finally:
            close_analyzer()


def _collect(future: Future[Result], job: Job, listener: Listener) -> Result | None:
    try:
        text = future.result().to_json()
        if not all(job.output(ending).is_file() for ending in job.extras):
            raise JointwiseError(
                f"The workers see another {job.out}. Choose an --out that all machines share."
            )
        with replacing(job.output(RESULT)) as partial:
            partial.write_text(text, "utf-8")
    except VideoError as error:
        listener.message(str(error))
    except JointwiseError, JTGraphFormerError:
        raise
    except CancelledError as error:
        raise JointwiseError("The cluster has gone. Start it again, and run the same command.") from error
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _STOP_EVERYTHING:
            raise
        listener.message(f"{job.video} was passed over: {_cause(error)}")
    else:
        result = Result.from_json(text)  # Rounded as on disk, so that a resumed run gives the same tables.
        listener.result(result)
        return result
    return None


def _cause(error: Exception) -> str:
    if isinstance(error, WorkerCrashedError) or is_worker_lost(error):
        return "its worker crashed or was killed. Check that it plays in a video player, or lower --jobs."
    if isinstance(error, OSError):
        return f"{error}. Check the path and its permissions."
    return f"{type(error).__name__}: {error}"


def _check_writable(out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    except OSError as error:
        raise JointwiseError(f"Cannot write into {out}: {error.strerror}. Choose another --out.") from error


def _with_full_paths(settings: Settings) -> Settings:
    """A cluster's workers have their own working folder and environment."""
    networks = settings.pose.networks or named_location()
    pose = replace(settings.pose, networks=networks and networks.absolute())
    return replace(settings, model=settings.model and settings.model.absolute(), pose=pose)


def _workers_that_fit(cores: int) -> int:
    return max(min(cores, psutil.virtual_memory().available // _BYTES_A_WORKER), 1)


def _size_bytes(video: Path) -> int:
    with suppress(OSError):
        return video.stat().st_size
    return 0
