from pathlib import Path
from typing import Annotated

import typer

from jointwise.cli import options
from jointwise.pose.settings import EngineName
from jointwise.recognition.settings import Device
lazy from jointwise.cli.progress import Stages
lazy from jointwise.workflows.evaluation.run import evaluate


def run(
    data: Annotated[
        Path, typer.Option("--data", metavar="FOLDER", help="Labelled videos, 3D motion, or a benchmark.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    confusion: Annotated[
        Path | None,
        typer.Option("--confusion", metavar="PNG", dir_okay=False, help="Draw the confusion matrix."),
    ] = None,
    motion_set: Annotated[
        str | None,
        typer.Option("--set", metavar="NAME", help="3D motion: a set of recordings with timed spans."),
    ] = None,
    desk: Annotated[bool, typer.Option("--desk", help="3D motion: frame people as at a desk.")] = False,
    models: Annotated[
        list[Path] | None,
        typer.Option(
            "--model", metavar="FILE", help="The model to measure. Repeat it to fuse a benchmark's models."
        ),
    ] = None,
    device: options.DeviceOption = Device.AUTO,
    pose_engine: options.PoseEngineOption = EngineName.TUNED,
    max_people: options.MaxPeopleOption = 6,
    pose_networks: options.PoseNetworksOption = None,
) -> None:
    """Measure a model on labelled data."""
    settings = options.settings_from(None, device, pose_engine, max_people, pose_networks)
    with Stages() as stages:
        figures = evaluate(
            data, models or [], settings, stages.stage("Evaluating"), stages.notes, motion_set, desk
        )
    print(figures.to_json() if as_json else "\n".join(figures.lines()))
    if confusion:
        figures.draw(confusion)
