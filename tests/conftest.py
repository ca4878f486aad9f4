import os
import signal
from pathlib import Path

import pytest

from jointwise.pose import networks

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Tests run side by side, and threads that spin while they wait would starve each other.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
# A shell's background job ignores Ctrl-C, and so would the commands that the tests start and interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """Real data and other tools' files, which are not part of the project."""
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the real data in ../shared")
    return SHARED


@pytest.fixture(scope="session", autouse=True)
def pose_networks():
    """The user's own copy of the networks, so that the tests fetch them at most once."""
    if networks.named_location():
        return networks.named_location()
    networks.fetch_networks()
    return networks.networks_folder()


@pytest.fixture(scope="session", autouse=True)
def private_folders(pose_networks, tmp_path_factory):
    """Keeps the tests, and the commands that they start, away from the user's cache and settings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(networks.NETWORKS_VARIABLE, str(pose_networks))
        patch.setenv("JOINTWISE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session", autouse=True)
def widget_application(qapp):
    """Left to itself, a test that renders makes a QGuiApplication, and the next widget aborts the run."""


@pytest.fixture(autouse=True)
def fresh_user_data(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("JOINTWISE_DATA", str(tmp_path_factory.mktemp("data")))
