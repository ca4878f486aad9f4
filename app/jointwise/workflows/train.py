"""Training a whole network."""

import hashlib
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import torch

from jointwise.recognition.devices import choose_device
from jointwise.workflows.action_folders import gather_examples
from jointwise.workflows.loading import load_for_training
from jointwise.workflows.settings import Settings
from jtgraphformer.training import recipes
from jtgraphformer.training.clips import Clip
from jtgraphformer.training.motion import is_motion_folder
from jtgraphformer.training.recipes import Run

# Never val, teach or scenes.
_TRAINING_VIDEOS = ("train", "other")


def train(
    data: Path, out: Path, settings: Settings, run: Run, on_poses: Callable[[float], None], notes: list[str]
) -> None:
    """A `data` with a `motion` folder trains the built-in actions. Any other is a folder of examples.

    Checkpoints lie in a hidden folder beside `out` until it is written, so the same call goes on from them.
    """
    device = choose_device(settings.device)
    torch.set_num_threads(settings.threads.training)
    built_in = is_motion_folder(data / "motion")
    base = None if built_in else load_for_training(settings)
    folders = [data / "video" / name for name in _TRAINING_VIDEOS if (data / "video" / name).is_dir()]
    clips = []
    for folder in folders if built_in else [data]:
        gathered = gather_examples(folder, settings, on_poses)
        notes += gathered.notes
        rate_hz = (base.spec if base else recipes.BUILT_IN_SPEC).rate_hz
        clips += [example.clip(rate_hz) for example in gathered.examples]
    checkpoints = out.with_name(f".{out.name}.{_fingerprint(data, settings, run, clips)}")
    checkpoints.mkdir(parents=True, exist_ok=True)
    run = replace(run, device=device, checkpoints=checkpoints)
    model = (
        recipes.train_on_clips(base, clips, run)
        if base
        else recipes.train_built_in(data / "motion", clips, run)
    )
    model.save(out)
    shutil.rmtree(checkpoints)


def _fingerprint(data: Path, settings: Settings, run: Run, clips: list[Clip]) -> str:
    """So that a run never goes on from another's checkpoints."""
    digest = hashlib.sha256(repr((data.resolve(), run.steps, run.seed)).encode())
    digest.update(settings.model.read_bytes() if settings.model else b"")
    for clip in clips:
        digest.update(
            repr((clip.action, clip.name, clip.performer, clip.span)).encode() + clip.joints.tobytes()
        )
    return digest.hexdigest()[:12]
