"""Checking an installation. Each check imports what it needs, so that one fault does not hide the others."""

import platform
import shutil
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import metadata
from typing import Literal

lazy import torch

from jointwise import system
from jointwise.errors import JointwiseError
from jointwise.pose import networks
from jtgraphformer.errors import JTGraphFormerError
from jtgraphformer.spec import BUILT_IN_MODEL, ModelSpec
lazy from jointwise.recognition.devices import choose_device
lazy from jointwise.recognition.settings import Device
lazy from jointwise.video.camera import NO_CAMERA, list_cameras
lazy from jointwise.workflows.taught import TaughtActions

_PACKAGES = ("jointwise", "torch", "mediapipe", "openvino", "opencv-contrib-python", "av", "PyQt6")

Verdict = Literal["ok", "note", "problem"]


@dataclass(frozen=True)
class Finding:
    """A note limits what can be done. A problem stops Jointwise from working as it should."""

    topic: str
    verdict: Verdict
    text: str


def examine() -> Iterator[Finding]:
    checks: dict[str, Callable[[], tuple[Verdict, str]]] = {
        "Versions": _versions,
        "System libraries": _libraries,
        "Display": _display,
        "Device": _device,
        "Model": _model,
        "Pose networks": _networks,
        "Cameras": _cameras,
    }
    for topic, check in checks.items():
        try:
            yield Finding(topic, *check())
        except (JointwiseError, JTGraphFormerError) as error:
            yield Finding(topic, "problem", str(error))
        except (ImportError, OSError) as error:
            advice = "Install any missing system libraries, or else install Jointwise again."
            yield Finding(topic, "problem", f"{error}. {advice}")


def _versions() -> tuple[Verdict, str]:
    packages = ", ".join(f"{name} {metadata.version(name)}" for name in _PACKAGES)
    return "ok", f"{packages}, Python {platform.python_version()} on {platform.system()} {platform.machine()}"


def _libraries() -> tuple[Verdict, str]:
    system.require_window() if system.has_display() else system.require_libraries()
    return "ok", "None is missing."


def _display() -> tuple[Verdict, str]:
    if system.has_display():
        return "ok", "The window can open."
    return "note", "There is none. `analyze` and `live --headless` work without one."


def _device() -> tuple[Verdict, str]:
    device = choose_device(Device.AUTO).type
    if device == "cuda":
        return "ok", f"CUDA, on {torch.cuda.get_device_name()}."
    card = _nvidia_card()
    if card is None:
        return "ok", f"{device.upper()}."
    if torch.version.cuda is None:
        cure = "this torch was built without CUDA. Install a CUDA build, as pytorch.org describes"
    else:
        cure = f"torch cannot use it. Update the NVIDIA driver to one for CUDA {torch.version.cuda}"
    return "note", f"CPU. There is an {card}, but {cure}."


def _nvidia_card() -> str | None:
    if not (tool := shutil.which("nvidia-smi")):
        return None
    try:
        command = [tool, "--query-gpu=name", "--format=csv,noheader"]
        names = subprocess.run(command, capture_output=True, text=True, check=True, timeout=10).stdout
    except subprocess.SubprocessError:
        return "NVIDIA driver that does not answer"
    return "NVIDIA " + names.splitlines()[0].removeprefix("NVIDIA ") if names.strip() else None


def _model() -> tuple[Verdict, str]:
    built_in, taught = ModelSpec.read(BUILT_IN_MODEL).actions, TaughtActions()
    return (
        "ok",
        f"{len(built_in)} actions are built in, and {len(taught.actions())} taught in {taught.folder}.",
    )


def _networks() -> tuple[Verdict, str]:
    if named := networks.named_location():
        networks.load_networks(named)
    elif not networks.are_cached():
        return "note", "Not fetched yet. The first run fetches them, or run `jointwise doctor --fetch` now."
    return "ok", f"In {named or networks.networks_folder()}."


def _cameras() -> tuple[Verdict, str]:
    cameras = list_cameras()
    if not cameras:
        return "note", NO_CAMERA
    return "ok", ", ".join(f"{camera.index}: {camera.name}" for camera in cameras)
