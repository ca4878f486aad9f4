"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from jointwise.pose.settings import EngineName, PoseSettings
from jointwise.recognition.settings import Device
from jointwise.workflows.settings import Settings

ModelOption = Annotated[
    Path | None,
    typer.Option("--model", metavar="FILE", help="A model file to use in place of the built-in one."),
]
DeviceOption = Annotated[Device, typer.Option("--device", help="Where the classifier runs.")]
PoseEngineOption = Annotated[EngineName, typer.Option("--pose-engine", help="What finds the poses.")]
MaxPeopleOption = Annotated[
    int, typer.Option("--max-people", min=1, max=32, help="How many people to follow.")
]
PoseNetworksOption = Annotated[
    Path | None,
    typer.Option(
        "--pose-networks", metavar="PATH", help="A folder or .task bundle to use in place of the fetch."
    ),
]


def settings_from(
    model: Path | None, device: Device, pose_engine: EngineName, max_people: int, pose_networks: Path | None
) -> Settings:
    return Settings(model, device, PoseSettings(pose_engine, max_people, pose_networks))
