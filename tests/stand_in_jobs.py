"""Quick jobs for spawned workers, which must be able to import them. A file's content says what happens."""

import ctypes
import faulthandler
import os
import time

from jointwise.labels.result import Presence, Result
from jointwise.recognition.segments import Segment
from jointwise.video.container import VideoError, check_readable
from jointwise.video.file import VideoInfo
from jointwise.workflows.batch.workers import report_progress


def act_out(job):
    check_readable(job.video)
    content = job.video.read_text()
    if content == "crash":
        faulthandler.disable()
        ctypes.string_at(0)
    if content == "bad":
        raise VideoError(f"{job.video} is not a video.")
    if content == "fault":
        raise ZeroDivisionError("unforeseen")
    report_progress(0.5)
    for ending in job.extras:
        job.output(ending).touch()
    segments = [Segment(1, content, 0.5, 1.5, 0.9)]
    return Result(
        job.name, VideoInfo(2.0, 64, 48), [Presence(1, 0.0, 2.0, 2.0)], segments, 1.0, job.provenance()
    )


def meet(folder):
    """Returns only once two workers are in it at the same time."""
    (folder / str(os.getpid())).touch()
    deadline_s = time.monotonic() + 60
    while len(list(folder.iterdir())) < 2 and time.monotonic() < deadline_s:
        time.sleep(0.01)
    return os.getpid()
