"""The real command on a real X server."""

import os
import shutil
import subprocess
import time

import numpy as np
import pytest

from commands import JOINTWISE
from jointwise.render.palette import person_colour
from windows import pixels_of

WIDTH, HEIGHT = 1280, 720


@pytest.fixture
def display(tmp_path):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def test_the_demo_shows_a_skeleton_and_leaves_on_ctrl_q(display, tmp_path):
    def skeleton_pixels():
        bgra = np.fromfile(tmp_path / "Xvfb_screen0", np.uint8)[-WIDTH * HEIGHT * 4 :].reshape(
            HEIGHT, WIDTH, 4
        )
        return pixels_of(person_colour(1), bgra[100:600, 20:940, 2::-1]).sum()

    env = os.environ | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
    with subprocess.Popen([*JOINTWISE, "demo"], env=env, stderr=subprocess.PIPE, text=True) as window:
        try:
            deadline = time.monotonic() + 90
            while skeleton_pixels() < 500:
                assert window.poll() is None and time.monotonic() < deadline
                time.sleep(0.2)
            keys = ["search", "--onlyvisible", "--name", "^Jointwise$", "windowfocus", "--sync"]
            subprocess.run(["xdotool", *keys], env=env, check=True, timeout=30)
            subprocess.run(["xdotool", "key", "ctrl+q"], env=env, check=True)
            assert (window.wait(60), "Traceback" in window.stderr.read()) == (0, False)
        finally:
            window.kill()
