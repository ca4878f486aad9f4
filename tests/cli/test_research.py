"""The paper's benchmarks and the other networks, through the command line."""

import json
import subprocess
import sys

import pytest

from commands import one_message, run
from jointwise.workflows.demo import DEMO_CLIP
from jtgraphformer.spec import BUILT_IN_MODEL, ModelSpec
from skeleton_files import write_nw_ucla

SHORT = ("--recipe", "nw-ucla", "--steps", "60", "--batch", "8")


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return write_nw_ucla(tmp_path_factory.mktemp("all_sqe"))


@pytest.fixture(scope="module")
def from_two_processes(data, tmp_path_factory):
    out = tmp_path_factory.mktemp("torchrun") / "model"
    torchrun = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
    ]
    command = [*torchrun, "-m", "jointwise", "train", "--data", data, "--out", out, "--device", "cpu", *SHORT]
    trained = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=200)
    assert trained.returncode == 0, trained.stderr
    return out


def accuracy(data, *models):
    measured = run("evaluate", "--data", data, "--json", *(f"--model={model}" for model in models))
    assert measured.returncode == 0, measured.stderr
    return json.loads(measured.stdout)["accuracy"]


def test_two_processes_train_one_model(data, from_two_processes):
    assert list(from_two_processes.parent.iterdir()) == [from_two_processes]
    assert accuracy(data, from_two_processes) == 1


def test_another_network_with_every_addition_fuses_with_the_first(data, from_two_processes, tmp_path):
    changes = (
        "--network",
        "mixformer",
        "--stream",
        "bone",
        "--with",
        "fr-head",
        "--with",
        "masked-pretraining",
    )
    trained = run("train", "--data", data, "--out", tmp_path / "model", *SHORT, *changes)
    assert trained.returncode == 0, trained.stderr
    assert accuracy(data, tmp_path / "model", from_two_processes) == 1


def test_a_benchmarks_model_is_refused_for_video(data, from_two_processes, tmp_path):
    refused = run("analyze", DEMO_CLIP, "--out", tmp_path, "--model", from_two_processes)
    assert "reads 3D skeletons" in one_message(refused)
    mixed = run("evaluate", "--data", data, "--model", from_two_processes, "--model", BUILT_IN_MODEL)
    assert "one benchmark" in one_message(mixed)


def test_the_built_in_recipe_distils_a_skateformer_that_analyses_video(shared, tmp_path):
    (tmp_path / "motion").symlink_to(shared / "data/motion")
    changes = ("--steps", 3, "--batch", 8, "--network", "skateformer", "--teacher", BUILT_IN_MODEL)
    trained = run("train", "--data", tmp_path, "--out", tmp_path / "model", *changes)
    assert trained.returncode == 0, trained.stderr
    assert "on left-out performers" in trained.stderr
    spec = ModelSpec.read(tmp_path / "model")
    assert (spec.architecture.family, len(spec.actions)) == ("skateformer", 19)
    analysed = run("analyze", DEMO_CLIP, "--out", tmp_path / "results", "--model", tmp_path / "model")
    assert analysed.returncode == 0, analysed.stderr
