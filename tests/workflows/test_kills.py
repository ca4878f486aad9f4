import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import jointwise
from clips import waving_clip
from commands import TINY_MODEL
from jointwise.workflows.taught import TaughtActions

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a safe fork")
KILLING = Path(__file__).parents[1] / "killing.py"


def outputs(folder):
    """The files under final names, by content. NumPy's archives differ by the time of writing."""

    def content(path):
        if path.suffix != ".npz":
            return path.read_bytes()
        with np.load(path) as arrays:
            return {name: array.tobytes() for name, array in arrays.items()}

    return {path.name: content(path) for path in folder.glob("[!.]*") if path.is_file()}


def killed_runs(work, folder, kills):
    """The folder of a whole run, then those of runs killed at random steps."""
    subprocess.run([sys.executable, KILLING, work, folder, str(kills)], check=True, timeout=300)
    killed = list(folder.glob("killed*"))
    assert killed
    return folder / "whole", killed


def test_a_kill_during_an_export_leaves_only_whole_files(tmp_path):
    video = waving_clip(tmp_path / "a.mp4", 0.5)
    jointwise.analyze(video, jointwise.Settings(TINY_MODEL))  # The runs find its poses in the cache.
    whole, killed = killed_runs("export", tmp_path, 25)
    expected = outputs(whole)
    assert len(expected) == 6
    left = [outputs(out) for out in killed]
    assert all(content == expected[name] for files in left for name, content in files.items())
    assert all(len(files) >= 4 for files in left if "a.mp4.json" in files), "a result vouches for its extras"
    assert len({len(files) for files in left}) > 3


def test_a_kill_during_teaching_loses_no_take_and_leaves_no_half_model(tmp_path, monkeypatch):
    whole, killed = killed_runs("teach", tmp_path, 25)
    assert "hello" in jointwise.load_model(whole / "hello.safetensors").spec.class_names
    for out in killed:
        monkeypatch.setenv("JOINTWISE_DATA", str(out))
        takes = [TaughtActions().take(id_) for id_ in TaughtActions().actions().get("hello", [])]
        assert len(takes) >= len(list(out.glob("acknowledged*")))
        if (out / "hello.safetensors").exists():
            assert "hello" in jointwise.load_model(out / "hello.safetensors").spec.class_names
