"""The ways to train a whole network."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from jtgraphformer.architecture import PRESETS
from jtgraphformer.checkpoint import Model
from jtgraphformer.errors import DataError
from jtgraphformer.spec import NONE, Action, ModelSpec
from jtgraphformer.training.bank import Bank, Windows
from jtgraphformer.training.calibration import calibrated
from jtgraphformer.training.clips import Clip, part_needed
from jtgraphformer.training.corpus import Corpora, Corpus
from jtgraphformer.training.feed import Draw
from jtgraphformer.training.memory import condense, successive_pairs
from jtgraphformer.training.motion import MOTION_RATE_HZ
from jtgraphformer.training.run import BATCH, Run
from jtgraphformer.training.stages import Trainer, frozen_features
from jtgraphformer.training.synthetic.catalogue import idle_takes
from jtgraphformer.training.takes import Take
from jtgraphformer.training.vocabulary import ACTIONS, LABELS, UNSURE

BUILT_IN_SPEC = ModelSpec(PRESETS["live"], ACTIONS, rate_hz=10.0, window_frames=32)
BUILT_IN_STEPS = 28_000
# Outside the vocabulary, but too like walking or throwing to be called "none".
_UNSURE_VIDEOS = ("climb_stairs", "push", "shoot_ball")
_FEWEST_FRAMES = 4
_MEMORY_PAIRS = 4096
_FOLDER_LEFT_OUT_EVERY = 6
_IDLE_SHARE = 0.2


def train_built_in(motion_folder: Path, clips: list[Clip], base: Model | None, run: Run) -> Model:
    """From scratch, or on from the body of `base`."""
    steps = run.steps or BUILT_IN_STEPS
    size = min(steps / 5000, 1.0) * max(run.batch / BATCH, 1) ** 0.5
    live = BUILT_IN_SPEC.architecture
    sizes = replace(run.architecture, skeleton=live.skeleton, input_channels=live.input_channels)
    spec = replace(BUILT_IN_SPEC, architecture=sizes, window_frames=run.frames(BUILT_IN_SPEC.window_frames))
    spec = replace(base.spec, actions=ACTIONS) if base else spec
    if run.teacher and (run.teacher.spec.class_names, run.teacher.spec.window_frames) != (
        spec.class_names,
        spec.window_frames,
    ):
        raise DataError("The teacher must know the built-in actions and no others, over a window as long.")
    corpora = Corpora.gather(motion_folder, built_in_takes(clips), spec, run.seed, size)
    torch.manual_seed(run.seed)
    model = _with_a_new_head(base, spec) if base else Model.untrained(spec)
    return _train(model, corpora.training.draw, corpora.left_out.draw, len(corpora.kinds), steps, 4e-3, run)


def built_in_takes(clips: list[Clip]) -> list[Take]:
    takes = []
    for clip in clips:
        name = clip.action or NONE
        label = LABELS.get(name, UNSURE if name in _UNSURE_VIDEOS else 0)
        # These clips are already cut to their action.
        takes.append(replace(clip, span=clip.span or slice(None)).take(label, f"video {name}"))
    return [take for take in takes if take.active.sum() >= _FEWEST_FRAMES]


def train_on_clips(base: Model, clips: list[Clip], run: Run) -> Model:
    """The whole network, from the weights of `base`, for the clips' own actions."""
    clips = [clip for clip in clips if clip.joints[clip.span or slice(None), :, 2].any()]
    names = sorted({clip.action for clip in clips if clip.action})
    takes = [
        clip.take(names.index(clip.action) + 1 if clip.action else 0, clip.action or NONE) for clip in clips
    ]
    takes = [take for take in takes if take.active.any()]
    training, left_out = split_by_performer(takes)
    if not names or not left_out:
        raise DataError("There are too few clips or performers to leave any out. Add more, or use `teach`.")
    actions = tuple(
        Action(name, part_needed([t for t in takes if t.kind == name]), taught=True) for name in names
    )
    spec = replace(base.spec, actions=actions)
    idle = [replace(take, kind=NONE) for take in idle_takes(np.random.default_rng(run.seed), 60)]
    kinds = [NONE, *names]
    idle_bank = Bank(idle, MOTION_RATE_HZ / spec.rate_hz, kinds)
    draw, draw_left_out = (
        Corpus(idle_bank, Bank(side, 1, kinds), spec, 1 - _IDLE_SHARE).draw for side in (training, left_out)
    )
    steps = run.steps or int(np.clip(40 * len(training) // run.batch, 300, 5000))
    return _train(_with_a_new_head(base, spec), draw, draw_left_out, len(kinds), steps, 1e-3, run)


def _with_a_new_head(base: Model, spec: ModelSpec) -> Model:
    base.network.head = Model.untrained(spec).network.head
    return Model(spec, base.network)


def split_by_performer(takes: list[Take]) -> tuple[list[Take], list[Take]]:
    """Leaves out about a sixth of each action's performers, and nobody whom an action cannot do without."""
    performers: dict[str, set[str]] = {}
    for take in takes:
        performers.setdefault(take.kind, set()).add(take.performer)
    left_out: set[str] = set()
    for own in performers.values():
        for performer in sorted(own - left_out):
            enough = len(own & left_out) >= max(len(own) // _FOLDER_LEFT_OUT_EVERY, 1)
            if not enough and all(others - left_out - {performer} for others in performers.values()):
                left_out.add(performer)
    return [t for t in takes if t.performer not in left_out], [t for t in takes if t.performer in left_out]


def _train(
    model: Model, draw: Draw, draw_left_out: Draw, kinds: int, steps: int, rate: float, run: Run
) -> Model:
    def windows(source: Draw, purpose: int, most: int) -> Windows:
        return source(int(np.clip(2 * steps, 2 * BATCH, most)), np.random.default_rng([run.seed, 0, purpose]))

    classes = len(model.spec.class_names)
    Trainer(model.network, classes, draw, windows(draw_left_out, 0, 2500), kinds, run).train(steps, rate)
    return finished(model, windows(draw_left_out, 1, 8000), windows(draw, 2, 12_000), run.seed)


def finished(model: Model, left_out: Windows, seen: Windows, seed: int) -> Model:
    """Calibrated on `left_out`, and with a memory of `seen`."""
    network = model.network
    with torch.no_grad():
        logits = torch.cat(
            [network.frame_logits(part) for part in frozen_features(network, left_out.points).split(BATCH)]
        )
    spec = calibrated(model.spec, logits.cpu(), torch.from_numpy(left_out.labels))
    pairs = successive_pairs(
        frozen_features(network, seen.points), seen.present & np.roll(seen.present, 1, 1)
    )
    return Model(spec, network.cpu(), condense(pairs, _MEMORY_PAIRS, np.random.default_rng(seed)))
