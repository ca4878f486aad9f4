import threading
import time
from contextlib import closing, contextmanager
from itertools import islice
from queue import SimpleQueue

import numpy as np
import pytest

from cameras import PASSWORD, ServedStream, connect_cameras
from clips import number_of, numbered_clip, numbered_picture
from jointwise.video.camera import Camera, list_cameras
from jointwise.video.capture import Capture, State
from jointwise.video.container import VideoError
from jointwise.video.source import PacedFile, source_from
from jointwise.video.stream import Stream


@pytest.fixture
def stream():
    with closing(ServedStream([numbered_picture(number) for number in range(300)])) as served:
        yield served


@contextmanager
def capturing(source):
    """The frames so far, and a function that waits for the next status."""
    frames, statuses = [], SimpleQueue()
    with closing(Capture(source, frames.append, statuses.put)) as capture:
        capture.start()
        yield frames, lambda: statuses.get(timeout=30)


def first_frames(source, count):
    with closing(source.frames(threading.Event())) as frames:
        return list(islice(frames, count))


def failure_of(source):
    with pytest.raises(VideoError) as failure:
        first_frames(source, 1)
    return str(failure.value)


def test_a_stream_gives_its_pictures_in_order_and_in_colour(stream):
    frames = first_frames(Stream(stream.url), 5)
    assert np.diff([number_of(frame.rgb) for frame in frames]).tolist() == [1] * 4
    assert (np.diff([frame.time_s for frame in frames]) > 0).all()
    assert frames[0].rgb[10, 10].tolist() == pytest.approx([220, 30, 30], abs=12)


def test_a_lost_stream_is_reported_and_comes_back_on_the_same_clock(stream):
    with capturing(Stream(stream.url)) as (frames, next_status):
        assert next_status().state is State.PLAYING
        stream.plugged = False
        lost = next_status()
        assert (lost.state, "stopped sending" in lost.message) == (State.RETRYING, True)
        before, stream.plugged = len(frames), True
        while next_status().state is not State.PLAYING:
            pass
    assert len(frames) > before
    assert (np.diff([frame.time_s for frame in frames]) > 0).all()


def test_a_wrong_password_is_neither_in_the_message_nor_printed(stream, capfd):
    message = failure_of(Stream(stream.url.replace("guest", "nobody")))
    assert message.startswith(f"http://{stream.host} gives no video")
    assert PASSWORD not in message + "".join(capfd.readouterr())


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("rtsp://admin:hunter2@camera.test:554/live", "rtsp://camera.test:554"),
        ("RTSP://admin:hun@ter2@camera.test/live", "rtsp://camera.test"),
        ("rtsp://admin:hunter2@[::1]/live", "rtsp://[::1]"),
        ("http://camera.test/video?user=admin&pwd=hunter2", "http://camera.test"),
        ("http://camera.test/live/admin/hunter2/1.ts", "http://camera.test"),
        ("rtsp://admin:2024/hunter2@camera.test/live", "The stream"),
        ("rtsp://admin:hunter#2@camera.test/live", "The stream"),
        ("rtsp://admin:hunter2", "The stream"),
    ],
)
def test_a_streams_name_holds_no_password(url, name):
    assert source_from(url).name == name


@pytest.mark.parametrize("typed", ["admin:hunter2@camera.test/live", "rtsp:/camera.test/admin/hunter2"])
def test_a_mistyped_url_is_not_repeated(typed):
    with pytest.raises(VideoError, match="neither a file nor a URL") as failure:
        source_from(typed)
    assert "hunter2" not in str(failure.value)


def test_a_source_is_understood_as_people_type_it(tmp_path):
    assert [source_from(typed).which for typed in (None, "0", " 2 ", "/dev/video3")] == [None, 0, 2, 3]
    assert source_from(' "rtsp://camera.test/live" ').name == "rtsp://camera.test"
    odd = numbered_clip(tmp_path / "me@home=1.mp4", 2)
    assert source_from(str(odd)).path == odd


def test_cameras_of_one_make_are_told_apart(monkeypatch):
    connect_cameras(monkeypatch, {2: ("Webcam", None), 0: ("Webcam", None), 4: ("Desk", None)})
    assert [(each.index, each.name) for each in list_cameras()] == [
        *((0, "Webcam"), (2, "Webcam (2)"), (4, "Desk"))
    ]


def test_a_camera_that_gives_nothing_says_why(monkeypatch):
    cameras = {}
    connect_cameras(monkeypatch, cameras)
    assert failure_of(Camera()).startswith("No camera was found. Plug one in")
    cameras[0] = ("Webcam", None)
    assert failure_of(Camera()).startswith("Webcam is busy or not allowed. Close other programs")
    assert failure_of(Camera(3)) == "Camera 3 is not connected. Plug it in, or choose from: 0 (Webcam)."


def test_an_unplugged_camera_is_found_again_under_a_new_number(monkeypatch, stream):
    cameras = {0: ("Built in", None), 1: ("Webcam", stream)}
    connect_cameras(monkeypatch, cameras)
    with capturing(Camera("Webcam")) as (_, next_status):
        assert next_status().state is State.PLAYING
        stream.plugged = False
        assert next_status().message == "Webcam stopped giving pictures. Check its cable."
        cameras[2], stream.plugged = cameras.pop(1), True
        while (status := next_status()).state is not State.PLAYING:
            assert status.message.startswith("Webcam")


def test_a_looped_file_never_runs_ahead_of_the_clock(tmp_path):
    source = PacedFile(numbered_clip(tmp_path / "a.mp4", 6), loop=True)
    started_at = time.perf_counter()
    frames = first_frames(source, 15)
    assert time.perf_counter() - started_at >= 13 / 30
    assert [number_of(frame.rgb) for frame in frames] == [index % 6 for index in range(15)]
    assert [frame.time_s for frame in frames] == pytest.approx(np.arange(15) / 30, abs=1e-3)


def test_a_file_ends_and_a_bad_one_is_not_tried_again(tmp_path):
    with capturing(PacedFile(numbered_clip(tmp_path / "a.mp4", 3))) as (frames, next_status):
        assert [next_status().state, next_status().state, len(frames)] == [State.PLAYING, State.ENDED, 3]
    with capturing(PacedFile(tmp_path / "gone.mp4")) as (_, next_status):
        assert next_status().state is State.FAILED
