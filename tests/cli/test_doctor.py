import sys

import pytest
import torch
from typer.testing import CliRunner

from cameras import connect_cameras
from jointwise import system
from jointwise.cli.main import app
from jointwise.errors import JointwiseError
from jointwise.pose import networks

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="is about Linux")


def doctor(*options):
    """The exit status, and each topic's verdict and text."""
    finished = CliRunner().invoke(app, ["doctor", *options])
    lines = finished.stdout.splitlines()
    return finished.exit_code, {line[8:26].strip(): (line[:8].strip(), line[26:]) for line in lines}


def test_a_sound_installation_is_described(monkeypatch):
    connect_cameras(monkeypatch, {0: ("Webcam", None), 2: ("Desk", None)})
    status, findings = doctor()
    assert status == 0
    assert "mediapipe 0.10.33" in findings["Versions"][1]
    assert findings["Cameras"] == ("ok", "0: Webcam, 2: Desk")
    assert findings["Pose networks"][0] == findings["System libraries"][0] == "ok"


@on_linux
def test_a_missing_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(system, "has_display", lambda: True)
    monkeypatch.setattr(system, "_loads", lambda name: name != "libxcb-cursor.so.0")
    with pytest.raises(JointwiseError, match=r"sudo apt install libxcb-cursor0$") as failure:
        system.require_window()
    status, findings = doctor()
    assert (status, findings["System libraries"]) == (1, ("problem", str(failure.value)))
    assert "Cameras" in findings


@on_linux
@pytest.mark.parametrize(("built_for", "cure"), [(None, "Install a CUDA build"), ("12.8", "driver")])
def test_an_nvidia_card_that_torch_cannot_use_is_explained(monkeypatch, tmp_path, built_for, cure):
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho NVIDIA GeForce RTX 4060\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.version, "cuda", built_for)
    verdict, text = doctor()[1]["Device"]
    assert (verdict, "an NVIDIA GeForce RTX 4060" in text, cure in text) == ("note", True, True)


def test_the_pose_networks_are_fetched_only_when_asked_for(monkeypatch, tmp_path):
    fetches = []
    monkeypatch.delenv(networks.NETWORKS_VARIABLE)
    monkeypatch.setenv("JOINTWISE_CACHE", str(tmp_path))
    monkeypatch.setattr(networks, "_fetch", lambda: fetches.append(True))
    assert ("doctor --fetch" in doctor()[1]["Pose networks"][1], fetches) == (True, [])
    doctor("--fetch")
    assert fetches == [True]
