import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from cameras import PASSWORD, ServedStream, demo_pictures
from clips import waving_clip
from commands import JOINTWISE, one_message, run

NO_DISPLAY = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")


def without_display():
    return {name: value for name, value in os.environ.items() if name not in NO_DISPLAY}


def test_a_file_gives_a_line_when_an_action_starts_and_ends(tmp_path):
    finished = run("live", "--headless", "--source", waving_clip(tmp_path / "a.mp4", 3.5))
    assert (finished.returncode, finished.stderr) == (0, "")
    start, end = map(json.loads, finished.stdout.splitlines())
    assert list(start) == ["event", "person", "action", "time_s", "confidence"]
    assert [(each["event"], each["person"], each["action"]) for each in (start, end)] == [
        *(("start", 1, "wave"), ("end", 1, "wave"))
    ]
    assert 1 < start["time_s"] < end["time_s"] <= 3.5


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_a_stream_is_followed_through_a_break_and_its_password_is_never_printed():
    waving = [rgb for rgb in demo_pictures(1.6, 4) for _ in range(3)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with (
        closing(ServedStream(waving)) as stream,
        subprocess.Popen([*JOINTWISE, "live", "--headless", "--source", stream.url], **pipes) as live,
    ):
        watchdog = threading.Timer(90, live.kill)
        watchdog.start()
        try:
            started = json.loads(live.stdout.readline())
            stream.plugged = False
            lost, ended = live.stderr.readline(), json.loads(live.stdout.readline())
        finally:
            live.send_signal(signal.SIGINT)
            rest = "".join(live.communicate())
            watchdog.cancel()
    assert (started["action"], ended["event"]) == ("wave", "end")
    assert lost == f"http://{stream.host} stopped sending. Check the camera and the network. Trying again…\n"
    assert PASSWORD not in rest
    assert "Traceback" not in rest


def test_a_missing_camera_or_file_gives_one_message(tmp_path):
    assert "Plug" in one_message(run("live", "--headless", "--source", "77"))
    assert "does not exist" in one_message(run("live", "--headless", "--source", tmp_path / "gone.mp4"))
    assert "does not exist" in one_message(run("review", tmp_path / "gone.mp4"))


@on_linux
def test_with_no_display_the_window_says_what_to_use_instead():
    assert "jointwise live --headless" in one_message(run(env=without_display()))


@on_linux
def test_with_no_display_the_demo_prints_its_segments():
    finished = run("demo", env=without_display())
    assert (finished.returncode, "no display" in finished.stderr) == (0, True)
    assert [line.split()[4:] for line in finished.stdout.splitlines()[1:]] == [
        *(["wave"], ["5", "jumping_jack"], ["3", "squat"])
    ]
