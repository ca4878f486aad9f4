from pathlib import Path
from typing import Annotated

import typer

from jointwise.cli import options
from jointwise.pose.settings import EngineName
from jointwise.recognition.settings import Device


def run(
    data: Annotated[
        Path,
        typer.Option(
            "--data", metavar="FOLDER", help="Examples, as for teach, or the built-in model's data."
        ),
    ],
    out: Annotated[
        Path, typer.Option("--out", metavar="MODEL", dir_okay=False, help="The model file to write.")
    ],
    steps: Annotated[int | None, typer.Option("--steps", min=1, help="Batches in the main stage.")] = None,
    seed: Annotated[int, typer.Option("--seed", min=0, help="The same seed gives the same model.")] = 0,
    model: options.ModelOption = None,
    device: options.DeviceOption = Device.AUTO,
    pose_engine: options.PoseEngineOption = EngineName.TUNED,
    max_people: options.MaxPeopleOption = 6,
    pose_networks: options.PoseNetworksOption = None,
) -> None:
    """Train the whole network. Run it again to go on where it stopped."""
    from jointwise.cli.progress import Stages
    from jointwise.workflows.train import train
    from jtgraphformer.training.loop import TrainingProgress
    from jtgraphformer.training.recipes import Run

    settings = options.settings_from(model, device, pose_engine, max_people, pose_networks)
    with Stages() as stages:

        def show(progress: TrainingProgress) -> None:
            stages.update(f"Training: {progress.stage}", progress.step / progress.steps)
            if progress.left_out_loss is not None:
                stages.message(
                    f"{progress.stage}, step {progress.step} of {progress.steps}: "
                    f"loss {progress.left_out_loss:.3f} on left-out performers"
                )

        train(
            data,
            out,
            settings,
            Run(steps, seed, on_progress=show),
            stages.stage("Finding poses"),
            stages.notes,
        )
        stages.notes.append(f"Wrote {out}. Use it with --model.")
