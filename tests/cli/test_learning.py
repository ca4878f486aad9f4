"""teach, train and evaluate, on clips cut from the demo."""

import json

import numpy as np
import pytest

from clips import numbered_clip, pictures_at, write_clip
from commands import one_message, run
from jointwise.workflows.demo import DEMO_CLIP

STARTS_S = {"star": (6.0, 7.2, 8.4), "=dip": (12.6, 14.7, 16.8)}


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    folder, times_s = tmp_path_factory.mktemp("Vidéos 测试"), np.arange(22) / 10
    pictures = iter(pictures_at(DEMO_CLIP, np.add.outer(list(STARTS_S.values()), times_s).ravel()))
    for action in STARTS_S:
        for take in range(3):
            write_clip(folder / action / f"{take}.mp4", [next(pictures) for _ in times_s], times_s, rate=10)
    numbered_clip(folder / "star/empty.mp4")
    return folder


def test_teach_writes_a_model_that_evaluate_measures(examples, tmp_path):
    taught = run("teach", examples, "--out", tmp_path / "new/model")
    assert taught.returncode == 0, taught.stderr
    assert "Nobody was found in star/empty.mp4" in taught.stderr
    assert taught.stderr.endswith("Use it with --model.\n")
    assert taught.stdout.splitlines() == [
        f"{name}: 3 examples, cross-validated F1 1.00." for name in ("=dip", "star")
    ]

    measured = run(
        "evaluate",
        "--data",
        examples,
        "--model",
        tmp_path / "new/model",
        "--json",
        "--confusion",
        tmp_path / "c.png",
    )
    assert json.loads(measured.stdout)["accuracy"] == pytest.approx(6 / 7)
    assert (tmp_path / "c.png").read_bytes().startswith(b"\x89PNG")


def test_train_learns_a_folder_with_the_whole_network(examples, tmp_path):
    trained = run("train", "--data", examples, "--out", tmp_path / "model", "--steps", 40)
    assert trained.returncode == 0, trained.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["model"]
    measured = run("evaluate", "--data", examples, "--model", tmp_path / "model", "--json")
    assert json.loads(measured.stdout)["accuracy"] == pytest.approx(6 / 7)


def test_a_folder_without_examples_is_one_message(tmp_path):
    assert "has no videos" in one_message(run("teach", tmp_path, "--out", tmp_path / "model"))
