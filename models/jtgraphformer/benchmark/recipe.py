"""Training on a benchmark. Its test side is never read, and the last step's weights are kept."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import torch

from jtgraphformer.benchmark.recordings import DATA_SETS
from jtgraphformer.benchmark.sampling import Sampler
from jtgraphformer.benchmark.streams import channels_of, stream_of
from jtgraphformer.checkpoint import Model
from jtgraphformer.spec import Action, ModelSpec
from jtgraphformer.training.run import Run
from jtgraphformer.training.stages import Trainer
from jtgraphformer.variants import Preset, Stream

_EPOCHS = 300
_MOST_STEPS = 80_000


def default_stream(run: Run) -> Stream:
    return Stream.JOINT if run.preset == Preset.PAPER else Stream.AS_FILMED


def train_on_benchmark(folder: Path, benchmark: str, stream: str | None, run: Run) -> Model:
    data, paper = DATA_SETS[benchmark], run.preset == Preset.PAPER
    stream = stream or default_stream(run)
    sizes = replace(
        run.architecture, skeleton=data.skeleton, bodies=data.bodies, input_channels=channels_of(stream)
    )
    actions, frames = tuple(map(Action, data.actions.values())), run.frames(56 if paper else 24)
    # A window is a whole clip, however long, so the rate means nothing.
    spec = ModelSpec(sizes, actions, 1.0, frames, benchmark=benchmark, stream=stream)
    torch.manual_seed(run.seed)
    network, classes = Model.untrained(spec).network, len(spec.class_names)
    sampler = Sampler(data.recordings(folder, test=False), network.skeleton, frames, stream)
    steps = run.steps or min(_EPOCHS * len(sampler.labels) // run.batch, _MOST_STEPS)
    encode = partial(stream_of, network.skeleton, stream)
    trainer = Trainer(network, classes, sampler.draw, None, classes, run, encode, whole_clips=True)
    trainer.train(steps, 1e-3 if paper else 4e-3)
    return Model(spec, network.cpu())
