import os
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from jointwise.cli import options
from jointwise.pose.settings import EngineName
from jointwise.recognition.settings import Device
lazy from jointwise.cli.batch_console import BatchConsole, counted
lazy from jointwise.workflows.batch import job
lazy from jointwise.workflows.batch.run import Batch, run_batch


class PosesFormat(StrEnum):
    CSV = "csv"
    NPZ = "npz"


def _time_scale(value: float) -> float:
    if not 0.001 <= value <= 100:  # Written this way round, it refuses "nan" too.
        raise typer.BadParameter(f"{value} is not between 0.001 and 100.")
    return value


def run(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH", help="Videos, or folders of them.")],
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder for the results.")],
    render: Annotated[
        bool, typer.Option("--render", help="Also write each video with skeletons and actions drawn on it.")
    ] = False,
    poses: Annotated[PosesFormat | None, typer.Option("--poses", help="Also write the landmarks.")] = None,
    time_scale: Annotated[
        float,
        typer.Option(
            "--time-scale",
            callback=_time_scale,
            help="Real seconds in a second of video: 0.25 for slow motion at quarter speed.",
        ),
    ] = 1.0,
    jobs: Annotated[
        int | None, typer.Option("--jobs", min=1, help="Videos at a time. The default is one a core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    model: options.ModelOption = None,
    device: options.DeviceOption = Device.AUTO,
    pose_engine: options.PoseEngineOption = EngineName.TUNED,
    max_people: options.MaxPeopleOption = 6,
    pose_networks: options.PoseNetworksOption = None,
) -> None:
    """Find the actions in recorded videos. Run it again to go on where it stopped."""
    # numpy's BLAS would start a thread a core in every worker, for matrices too small to share.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    settings = options.settings_from(model, device, pose_engine, max_people, pose_networks)
    asked = {job.RENDER: render, job.POSES_CSV: poses == "csv", job.POSES_NPZ: poses == "npz"}
    extras = tuple(ending for ending, wanted in asked.items() if wanted)
    batch = Batch(paths, out, replace(settings, time_scale=time_scale), extras, jobs, scheduler)
    console = BatchConsole()
    try:
        with console:
            report = run_batch(batch, console)
    except KeyboardInterrupt:
        console.message("Stopped. Run the same command to go on.")
        raise
    if report.analysed or report.kept:
        kept = f", {report.kept} up to date" if report.kept else ""
        failed = f", {report.failed} failed" if report.failed else ""
        console.message(f"{counted(report.analysed, 'video')} analysed{kept}{failed}. Results are in {out}.")
    raise typer.Exit(1 if report.failed else 0)
