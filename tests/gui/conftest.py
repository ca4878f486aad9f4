import threading

import pytest

from cameras import connect_cameras
from jointwise.gui.window import MainWindow
from jointwise.workflows.settings import Settings


@pytest.fixture
def cameras(monkeypatch):
    connected = {}
    connect_cameras(monkeypatch, connected)
    return connected


@pytest.fixture
def open_window(qtbot, cameras):
    """Opens windows. Once they are closed, none of their threads may be left."""
    before, windows = set(threading.enumerate()), []

    def open_one(settings=None):
        window = MainWindow(settings or Settings())
        windows.append(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield open_one
    for window in windows:
        window.close()
        window.deleteLater()
    qtbot.waitUntil(lambda: set(threading.enumerate()) <= before)
