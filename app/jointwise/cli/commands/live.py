import sys
from contextlib import closing
from typing import Annotated

import typer

from jointwise import system
from jointwise.cli import options
from jointwise.pose.settings import EngineName, PoseSettings
from jointwise.recognition.settings import Device
lazy from jointwise.gui.application import run_window
lazy from jointwise.recognition.segments import Event
lazy from jointwise.video.source import source_from
lazy from jointwise.workflows.headless import event_json, watch


def run(
    source: Annotated[
        str | None, typer.Option(metavar="N|URL|FILE", help="A camera's number, a stream or a video file.")
    ] = None,
    headless: Annotated[bool, typer.Option("--headless", help="Print JSON lines, with no window.")] = False,
    model: options.ModelOption = None,
    device: options.DeviceOption = Device.AUTO,
    pose_engine: options.PoseEngineOption = EngineName.TUNED,
    max_people: options.MaxPeopleOption = PoseSettings.max_people,
    pose_networks: options.PoseNetworksOption = None,
) -> None:
    """Recognise actions as they happen. A file plays at its own pace, like a camera."""
    settings = options.settings_from(model, device, pose_engine, max_people, pose_networks)
    if not headless:
        system.require_window()
        return run_window(settings, source=None if source is None else source_from(source))

    with closing(watch(source_from(source), settings)) as news:
        for item in news:
            if isinstance(item, Event):
                print(event_json(item), flush=True)
            else:
                print(
                    f"{item.message} Trying again…" if item.message else "The picture is back.",
                    file=sys.stderr,
                )
