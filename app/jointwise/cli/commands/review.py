from pathlib import Path
from typing import Annotated

import typer

from jointwise import system
from jointwise.cli import options
from jointwise.pose.settings import EngineName, PoseSettings
from jointwise.recognition.settings import Device
lazy from jointwise.gui.application import run_window
lazy from jointwise.video.file import VideoFile


def run(
    video: Annotated[Path, typer.Argument(metavar="VIDEO", help="The video to open.")],
    model: options.ModelOption = None,
    device: options.DeviceOption = Device.AUTO,
    pose_engine: options.PoseEngineOption = EngineName.TUNED,
    max_people: options.MaxPeopleOption = PoseSettings.max_people,
    pose_networks: options.PoseNetworksOption = None,
) -> None:
    """Play a video with a timeline of its actions."""
    settings = options.settings_from(model, device, pose_engine, max_people, pose_networks)
    system.require_window()

    VideoFile(video)  # A bad file is better named here than in a window.
    run_window(settings, review=video)
