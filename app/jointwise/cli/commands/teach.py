from pathlib import Path
from typing import Annotated

import typer

from jointwise.cli import options
from jointwise.pose.settings import EngineName
from jointwise.recognition.settings import Device
lazy from jointwise.cli.progress import Stages
lazy from jointwise.workflows.action_folders import gather_examples
lazy from jointwise.workflows.teach import teach


def run(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="FOLDER/<action>/<clips>, or a labelled folder.")
    ],
    out: Annotated[
        Path, typer.Option("--out", metavar="MODEL", dir_okay=False, help="The model file to write.")
    ],
    only: Annotated[bool, typer.Option("--only", help="Leave out the actions that the model had.")] = False,
    model: options.ModelOption = None,
    device: options.DeviceOption = Device.AUTO,
    pose_engine: options.PoseEngineOption = EngineName.TUNED,
    max_people: options.MaxPeopleOption = 6,
    pose_networks: options.PoseNetworksOption = None,
) -> None:
    """Teach new actions from a few clips of each."""
    settings = options.settings_from(model, device, pose_engine, max_people, pose_networks)
    with Stages() as stages:
        gathered = gather_examples(folder, settings, stages.stage("Finding poses"))
        stages.notes += gathered.notes
        report = teach(gathered.examples, settings, out, only, stages.stage("Teaching"))
        stages.notes.append(f"Wrote {out}. Use it with --model.")
    print(*report.lines(), sep="\n")
    raise typer.Exit(1 if gathered.unreadable else 0)
