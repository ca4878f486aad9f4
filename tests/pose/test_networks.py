"""The real pip fetches from a folder that stands in for the index."""

import os
import zipfile

import pytest

from jointwise.pose import networks
from jointwise.pose.networks import PoseNetworksError, load_networks
from jointwise.pose.opening import open_engine
from jointwise.pose.settings import EngineName, PoseSettings


@pytest.fixture
def real(pose_networks):
    found = load_networks(pose_networks)
    if not pose_networks.is_dir():
        pytest.skip("needs the fetched networks, not a bundle")
    return found


@pytest.fixture
def index(tmp_path, monkeypatch):
    monkeypatch.delenv(networks.NETWORKS_VARIABLE)
    monkeypatch.setenv("JOINTWISE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    return tmp_path / "mediapipe-0.10.21-cp311-cp311-manylinux_2_28_x86_64.whl"


def publish(wheel_path, detector, landmarker):
    with zipfile.ZipFile(wheel_path, "w") as wheel:
        wheel.writestr("mediapipe/modules/pose_detection/pose_detection.tflite", detector)
        wheel.writestr("mediapipe/modules/pose_landmark/pose_landmark_full.tflite", landmarker)
        wheel.writestr(
            "mediapipe-0.10.21.dist-info/METADATA",
            "Metadata-Version: 2.1\nName: mediapipe\nVersion: 0.10.21\n",
        )
        wheel.writestr("mediapipe-0.10.21.dist-info/WHEEL", "Wheel-Version: 1.0\n")


def test_the_networks_are_fetched_once_and_again_only_if_damaged(real, index, capsys):
    publish(index, real.detector, real.landmarker)
    assert load_networks() == load_networks() == real
    assert capsys.readouterr().err.count("Fetching") == 1
    next(networks.networks_folder().iterdir()).write_bytes(b"damaged")
    assert load_networks() == real


def test_a_network_with_the_wrong_checksum_is_never_kept(real, index):
    publish(index, real.detector + b"x", real.landmarker)
    with pytest.raises(PoseNetworksError, match="wrong checksum"):
        load_networks()
    assert not list(networks.networks_folder().glob("*"))


def test_a_named_bundle_needs_no_fetch(real, index, tmp_path):
    with zipfile.ZipFile(tmp_path / "pose.task", "w") as bundle:
        for name, content in zip(networks.BUNDLE_NAMES, (real.detector, real.landmarker), strict=True):
            bundle.writestr(name, content)
    assert load_networks(tmp_path / "pose.task") == real
    assert not networks.are_cached()


@pytest.mark.parametrize("name", ["missing", ".", "text.task"])
def test_a_place_without_the_networks_is_named(tmp_path, name):
    (tmp_path / "text.task").write_text("text")
    with pytest.raises(PoseNetworksError, match="does not hold the pose networks"):
        load_networks(tmp_path / name)


@pytest.mark.parametrize("engine", EngineName)
def test_files_that_are_no_networks_get_a_plain_message(tmp_path, engine):
    for name in ("pose_detection.tflite", "pose_landmark_full.tflite"):
        (tmp_path / name).write_text("<html>Not found</html>")
    with pytest.raises(PoseNetworksError, match="could not be loaded"):
        open_engine(PoseSettings(engine, networks=tmp_path))
