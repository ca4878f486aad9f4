"""Work that kills its own process at a chosen step of writing. A timer would seldom hit such a moment.

    python killing.py WORK FOLDER KILLS

leaves one whole run in FOLDER/whole, and each killed one in FOLDER/killed<step>.
"""

import io
import itertools
import multiprocessing
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

import numpy as np

from commands import TINY_MODEL
from jointwise.cli.batch_console import BatchConsole
from jointwise.pose.tracks import Track
from jointwise.workflows.batch.job import POSES_CSV, POSES_NPZ, RENDER
from jointwise.workflows.batch.run import Batch, run_batch
from jointwise.workflows.examples import Example
from jointwise.workflows.settings import Settings
from jointwise.workflows.taught import TaughtActions
from jointwise.workflows.teach import teach


def export(out):
    extras = (POSES_CSV, POSES_NPZ, RENDER)
    run_batch(Batch([out.parent / "a.mp4"], out, Settings(TINY_MODEL), extras), BatchConsole())


def record_and_teach(out):
    os.environ["JOINTWISE_DATA"] = str(out)
    track = Track(1, np.arange(20) / 10, np.random.default_rng(0).random((20, 33, 4), np.float32))
    for number in range(2):
        TaughtActions().add_take("hello", track)
        os.close(os.open(out / f"acknowledged{number}", os.O_CREAT))
    teach([Example("hello", track, "take")], Settings(TINY_MODEL), out / "hello.safetensors")


def kill_at(step, work, out):
    """With `step` None, it finishes and notes how many steps there were."""
    steps = itertools.count()

    def watch(frame, event, function):
        if event != "c_return":
            return
        on_file = isinstance(getattr(function, "__self__", None), io.BufferedWriter | io.BufferedRandom)
        if (on_file or function in (io.open, os.replace, os.fsync)) and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(watch)
    work(out)
    sys.setprofile(None)
    (out.parent / "steps").write_text(str(next(steps)))


def run(step, work, out):
    process = multiprocessing.get_context("fork").Process(target=kill_at, args=(step, work, out))
    process.start()
    process.join()
    assert process.exitcode == (0 if step is None else -signal.SIGKILL)


# With the slow imports that each would otherwise repeat after every fork.
WORK = {
    "export": (
        export,
        ["jointwise.recognition.classifier", "jointwise.workflows.export", "jointwise.render.scene"],
    ),
    "teach": (record_and_teach, ["jtgraphformer.teaching.lesson", "torch._dynamo"]),
}

if __name__ == "__main__":
    (work, modules), folder, kills = WORK[sys.argv[1]], Path(sys.argv[2]), int(sys.argv[3])
    for module in modules:
        import_module(module)
    run(None, work, folder / "whole")
    for step in np.random.default_rng(0).choice(int((folder / "steps").read_text()), kills, replace=False):
        run(step, work, folder / f"killed{step}")
