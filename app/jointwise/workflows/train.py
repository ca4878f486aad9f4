"""Training a whole network."""

import hashlib
import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import torch

from jointwise.errors import JointwiseError
from jointwise.recognition.devices import choose_device
from jointwise.workflows.action_folders import gather_examples
from jointwise.workflows.loading import load_for_training
from jointwise.workflows.settings import Settings
from jtgraphformer.benchmark.recipe import default_stream, train_on_benchmark
from jtgraphformer.checkpoint import Model
from jtgraphformer.training import ranks, recipes
from jtgraphformer.training.clips import Clip
from jtgraphformer.training.motion import is_motion_folder
from jtgraphformer.training.run import Run

# Never val, teach or scenes.
_TRAINING_VIDEOS = ("train", "other")


@dataclass(frozen=True)
class Training:
    """Without a `benchmark`, a `data` with a `motion` folder trains the built-in actions, and any other is a
    folder of examples.
    """

    data: Path
    out: Path
    run: Run
    benchmark: str | None = None
    stream: str | None = None
    teacher: Path | None = None


def train(job: Training, settings: Settings, on_poses: Callable[[float], None], notes: list[str]) -> None:
    """Checkpoints lie in a hidden folder beside the model, so that the same job goes on from them."""
    device = choose_device(settings.device)
    torch.set_num_threads(max(settings.threads.training // ranks.processes_here(), 1))
    workers = 0 if device.type == "cpu" else settings.threads.batch_makers // ranks.processes_here()
    with ranks.joining(device):
        recipe, clips = _recipe(job, settings, on_poses, notes)
        checkpoints = job.out.with_name(f".{job.out.name}.{_fingerprint(job, settings, clips)}")
        checkpoints.mkdir(parents=True, exist_ok=True)
        teacher = Model.load(job.teacher) if job.teacher else None
        model = recipe(
            replace(job.run, device=device, checkpoints=checkpoints, workers=workers, teacher=teacher)
        )
        if not ranks.rank():
            model.save(job.out)
            shutil.rmtree(checkpoints)
            notes.append(f"Wrote {job.out}. Use it with --model.")


def _recipe(
    job: Training, settings: Settings, on_poses: Callable[[float], None], notes: list[str]
) -> tuple[Callable[[Run], Model], list[Clip]]:
    def clips_in(folders: list[Path], rate_hz: float) -> list[Clip]:
        gathered = [gather_examples(folder, settings, on_poses) for folder in folders]
        notes.extend(note for each in gathered for note in each.notes)
        return [example.clip(rate_hz) for each in gathered for example in each.examples]

    built_in = not job.benchmark and is_motion_folder(job.data / "motion")
    if job.stream and not job.benchmark:
        raise JointwiseError("--stream is for a benchmark. Name one with --recipe.")
    if job.teacher and not built_in:
        raise JointwiseError("--teacher is for the built-in model's data.")
    if job.benchmark and settings.model:
        raise JointwiseError("A benchmark is trained on from scratch. Leave out --model.")
    if job.benchmark:
        return partial(train_on_benchmark, job.data, job.benchmark, job.stream), []
    base = None if built_in and not settings.model else load_for_training(settings)
    if base and job.run.architecture != Run().architecture:
        raise JointwiseError("This training goes on from a model, so it cannot change the network.")
    if built_in:
        videos = [job.data / "video" / name for name in _TRAINING_VIDEOS]
        clips = clips_in(list(filter(Path.is_dir, videos)), recipes.BUILT_IN_SPEC.rate_hz)
        return partial(recipes.train_built_in, job.data / "motion", clips, base), clips
    assert base
    clips = clips_in([job.data], base.spec.rate_hz)
    return partial(recipes.train_on_clips, base, clips), clips


def _fingerprint(job: Training, settings: Settings, clips: list[Clip]) -> str:
    """So that a run never goes on from another's checkpoints."""
    run = job.run
    choices = (
        run.steps,
        run.batch,
        run.seed,
        run.architecture,
        sorted(run.variants),
        job.benchmark,
        job.benchmark and (job.stream or default_stream(run)),
    )
    digest = hashlib.sha256(repr((job.data.resolve(), choices)).encode())
    for model in filter(None, (settings.model, job.teacher)):
        digest.update(model.read_bytes() if model.is_file() else b"")
    for clip in clips:
        digest.update(
            repr((clip.action, clip.name, clip.performer, clip.span)).encode() + clip.joints.tobytes()
        )
    return digest.hexdigest()[:12]
