from pathlib import Path
from typing import Annotated

import typer

from jointwise.cli import options
from jointwise.pose.settings import EngineName
from jointwise.recognition.settings import Device
from jtgraphformer.variants import Benchmark, Preset, Stream, Variant
lazy from jointwise.cli.progress import Stages
lazy from jointwise.workflows.train import Training, train
lazy from jtgraphformer.training.loop import TrainingProgress
lazy from jtgraphformer.training.run import Run

_RESEARCH = "Research"


def run(
    data: Annotated[
        Path,
        typer.Option("--data", metavar="FOLDER", help="Examples, the built-in model's data, or a benchmark."),
    ],
    out: Annotated[
        Path, typer.Option("--out", metavar="MODEL", dir_okay=False, help="The model file to write.")
    ],
    steps: Annotated[int | None, typer.Option("--steps", min=1, help="Batches in the main stage.")] = None,
    batch: Annotated[int, typer.Option("--batch", min=8, max=4096, help="Windows in a batch.")] = 48,
    seed: Annotated[int, typer.Option("--seed", min=0, help="The same seed gives the same model.")] = 0,
    benchmark: Annotated[
        Benchmark | None,
        typer.Option("--recipe", help="Train on this benchmark's skeletons.", rich_help_panel=_RESEARCH),
    ] = None,
    stream: Annotated[
        Stream | None, typer.Option("--stream", help="A benchmark's input.", rich_help_panel=_RESEARCH)
    ] = None,
    preset: Annotated[
        Preset, typer.Option("--network", help="The network to train.", rich_help_panel=_RESEARCH)
    ] = Preset.LIVE,
    group_size: Annotated[
        int | None,
        typer.Option(
            "--group-size", min=1, max=32, help="N: the frames in one graph.", rich_help_panel=_RESEARCH
        ),
    ] = None,
    variants: Annotated[
        list[Variant] | None,
        typer.Option("--with", help="A change to try. It may be repeated.", rich_help_panel=_RESEARCH),
    ] = None,
    teacher: Annotated[
        Path | None,
        typer.Option("--teacher", metavar="MODEL", help="A model to distil.", rich_help_panel=_RESEARCH),
    ] = None,
    model: options.ModelOption = None,
    device: options.DeviceOption = Device.AUTO,
    pose_engine: options.PoseEngineOption = EngineName.TUNED,
    max_people: options.MaxPeopleOption = 6,
    pose_networks: options.PoseNetworksOption = None,
) -> None:
    """Train the whole network. Run it again to go on where it stopped."""
    settings = options.settings_from(model, device, pose_engine, max_people, pose_networks)
    with Stages() as stages:

        def show(progress: TrainingProgress) -> None:
            stages.update(f"Training: {progress.stage}", progress.step / progress.steps)
            if progress.left_out_loss is not None:
                stages.message(
                    f"{progress.stage}, step {progress.step} of {progress.steps}: "
                    f"loss {progress.left_out_loss:.3f} on left-out performers"
                )

        changes = frozenset(variants or ())
        how = Run(
            steps, seed, on_progress=show, batch=batch, preset=preset, group_size=group_size, variants=changes
        )
        job = Training(data, out, how, benchmark, stream, teacher)
        train(job, settings, stages.stage("Finding poses"), stages.notes)
