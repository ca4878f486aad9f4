"""Doing one job. This is what runs in a worker."""

import threading
from dataclasses import replace

from jointwise.labels.result import Result
from jointwise.video.container import check_readable
from jointwise.workflows.analyze import Analyzer
from jointwise.workflows.batch.job import POSES_CSV, POSES_NPZ, RENDER, Job
from jointwise.workflows.batch.landmarks import write_landmarks_csv, write_landmarks_npz
from jointwise.workflows.batch.workers import report_progress
lazy from jointwise.workflows.export import render_video

# A Dask worker may run several jobs at once, each on a thread.
_kept = threading.local()
_ANALYSIS_SHARE_WHEN_RENDERING = 0.3


def do_job(job: Job) -> Result:
    """Writes the extras. The caller writes the result, which marks the job as done."""
    analyzer = _analyzer_for(job)
    check_readable(job.video)
    made_from = job.provenance()
    share = _ANALYSIS_SHARE_WHEN_RENDERING if RENDER in job.extras else 1.0
    analysis = analyzer.analyze(
        job.video, lambda progress: report_progress(share * progress.done_s / max(progress.duration_s, 1e-9))
    )
    result = replace(analysis.result(job.name), time_scale=job.settings.time_scale, made_from=made_from)
    if POSES_CSV in job.extras:
        write_landmarks_csv(analysis, job.output(POSES_CSV))
    if POSES_NPZ in job.extras:
        write_landmarks_npz(analysis, job.output(POSES_NPZ))
    if RENDER in job.extras:
        render_video(
            job.video, analysis, job.output(RENDER), lambda done: report_progress(share + (1 - share) * done)
        )
    return result


def close_analyzer() -> None:
    if analyzer := vars(_kept).pop("analyzer", None):
        analyzer.close()


def _analyzer_for(job: Job) -> Analyzer:
    # The recipe too, since a cluster's workers outlive a model file's content.
    wanted = (job.settings, job.recipe)
    if not hasattr(_kept, "analyzer") or _kept.made_for != wanted:
        close_analyzer()
        _kept.analyzer, _kept.made_for = Analyzer(job.settings), wanted
    return _kept.analyzer
