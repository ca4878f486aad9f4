import sys
from typing import Annotated

import typer

from jointwise import system
from jointwise.cli import options
from jointwise.pose.settings import EngineName, PoseSettings
from jointwise.recognition.settings import Device
lazy from jointwise.gui.application import run_window
lazy from jointwise.workflows.demo import demo_lines, demo_source


def run(
    headless: Annotated[bool, typer.Option("--headless", help="Print the segments, with no window.")] = False,
    model: options.ModelOption = None,
    device: options.DeviceOption = Device.AUTO,
    pose_engine: options.PoseEngineOption = EngineName.TUNED,
    max_people: options.MaxPeopleOption = PoseSettings.max_people,
    pose_networks: options.PoseNetworksOption = None,
) -> None:
    """Run the bundled clip through the whole pipeline."""
    settings = options.settings_from(model, device, pose_engine, max_people, pose_networks)
    if not headless and system.has_display():
        system.require_window()

        return run_window(settings, source=demo_source())
    if not headless:
        print("There is no display, so the demo prints what it finds.", file=sys.stderr)
    print(*demo_lines(settings), sep="\n")
