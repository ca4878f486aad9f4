"""MediaPipe's two pose networks: where they are kept, and the one fetch that gets them."""

import hashlib
import os
import subprocess
import sys
import tempfile
import threading
import zipfile
from dataclasses import dataclass
from pathlib import Path

from jointwise.errors import JointwiseError
from jointwise.folders import cache_folder
from jtgraphformer.files import replacing

NETWORKS_VARIABLE = "JOINTWISE_POSE_NETWORKS"
# The last of Google's wheels to hold the networks (Apache-2.0). It is unpacked, never installed.
_WHEEL = "mediapipe==0.10.21"
_SHA256 = {
    "pose_detection.tflite": "9ba9dd3d42efaaba86b4ff0122b06f29c4122e756b329d89dca1e297fd8f866c",
    "pose_landmark_full.tflite": "e9a5c5cb17f736fafd4c2ec1da3b3d331d6edbe8a0d32395855aeb2cdfd64b9f",
}
BUNDLE_NAMES = ("pose_detector.tflite", "pose_landmarks_detector.tflite")
_FETCH_TIMEOUT_S = 600
_FETCHING = threading.Lock()


class PoseNetworksError(JointwiseError):
    """The networks cannot be fetched or read."""


@dataclass(frozen=True)
class PoseNetworks:
    """The contents of the two `.tflite` files."""

    detector: bytes
    landmarker: bytes


def networks_folder() -> Path:
    return cache_folder() / "networks"


def are_cached() -> bool:
    return all(_is_intact(networks_folder() / name) for name in _SHA256)


def load_networks(location: Path | None = None) -> PoseNetworks:
    """Read the folder or `.task` bundle that the user names, or else the cache, fetching if need be."""
    location = location or named_location()
    if location is None:
        fetch_networks()
        location = networks_folder()
    try:
        if location.is_dir():
            return PoseNetworks(*((location / name).read_bytes() for name in _SHA256))
        with zipfile.ZipFile(location) as bundle:
            return PoseNetworks(*map(bundle.read, BUNDLE_NAMES))
    except (OSError, KeyError, zipfile.BadZipFile) as error:
        raise PoseNetworksError(
            f"{location} does not hold the pose networks. Name a PoseLandmarker .task bundle, "
            f"or a folder with {' and '.join(_SHA256)}."
        ) from error


def named_location() -> Path | None:
    named = os.environ.get(NETWORKS_VARIABLE)
    return Path(named) if named else None


def fetch_networks() -> None:
    """Put the networks in the cache, unless they are there and intact."""
    with _FETCHING:
        if not are_cached():
            _fetch()


def _fetch() -> None:
    print("Fetching MediaPipe's pose networks with pip (35 MB, once)…", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(_download_wheel(Path(folder))) as wheel:
        members = {Path(member).name: member for member in wheel.namelist()}
        for name, digest in _SHA256.items():
            content = wheel.read(members[name]) if name in members else b""
            if hashlib.sha256(content).hexdigest() != digest:
                raise _fetch_failure(f"{name} has the wrong checksum")
            with replacing(networks_folder() / name) as partial:
                partial.write_bytes(content)


def _download_wheel(folder: Path) -> Path:
    command = [sys.executable, "-m", "pip", "download", _WHEEL, "--dest", str(folder), "--no-deps"]
    # The wheel is only unpacked, so these name one that exists and not this machine.
    command += ["--only-binary=:all:", "--python-version=3.11", "--platform=manylinux_2_28_x86_64"]
    command += ["--retries=1", "--no-input", "--disable-pip-version-check"]
    try:
        subprocess.run(command, capture_output=True, check=True, timeout=_FETCH_TIMEOUT_S)
    except subprocess.SubprocessError as error:
        raise _fetch_failure(f"pip could not download {_WHEEL}") from error
    return next(folder.glob("*.whl"))


def _fetch_failure(cause: str) -> PoseNetworksError:
    return PoseNetworksError(
        f"The pose networks could not be fetched: {cause}. Check your connection and pip's proxy settings "
        "and try again, or name a PoseLandmarker .task bundle with --pose-networks."
    )


def _is_intact(path: Path) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == _SHA256[path.name]
