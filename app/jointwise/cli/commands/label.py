from pathlib import Path
from typing import Annotated

import typer

from jointwise import system
from jointwise.cli import options
from jointwise.pose.settings import EngineName, PoseSettings
from jointwise.recognition.settings import Device
lazy from jointwise.gui.application import run_window
lazy from jointwise.workflows.labelling.opening import prepare_folder


def run(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A folder with videos at any depth.")],
    model: options.ModelOption = None,
    device: options.DeviceOption = Device.AUTO,
    pose_engine: options.PoseEngineOption = EngineName.TUNED,
    max_people: options.MaxPeopleOption = PoseSettings.max_people,
    pose_networks: options.PoseNetworksOption = None,
) -> None:
    """Label a folder of videos with the model's help."""
    settings = options.settings_from(model, device, pose_engine, max_people, pose_networks)
    system.require_window()

    prepare_folder(folder)  # A bad folder or store is better named here than in a window.
    run_window(settings, label=folder)
