import threading
from contextlib import closing
from queue import SimpleQueue

from cameras import FedSource
from clips import numbered_picture
from jointwise.video.frame import Frame
from jointwise.workflows import live
from jointwise.workflows.history import PaintMeter
from jointwise.workflows.live import Listener, LiveSession, View
from jointwise.workflows.settings import Settings


class SlowEngine:
    """Each frame takes until the test allows it to end."""

    def __init__(self):
        self.begun, self.allowed = SimpleQueue(), threading.Semaphore(0)

    def find(self, frame):
        self.begun.put(frame.time_s)
        self.allowed.acquire(timeout=30)
        return []

    def reset(self):
        pass

    close = reset


def test_a_slow_machine_shows_every_frame_and_works_on_the_newest(monkeypatch):
    engine, source, views = SlowEngine(), FedSource(), SimpleQueue()
    monkeypatch.setattr(live, "open_engine", lambda *_: engine)
    with closing(LiveSession(Settings(), Listener(views.put, *[lambda news: None] * 4))) as session:
        session.play(source)
        source.queue.put(Frame(0, numbered_picture(0)))
        assert engine.begun.get(timeout=60) == 0
        for number in range(1, 21):
            source.queue.put(Frame(number, numbered_picture(number)))
        assert [views.get(timeout=30).frame.time_s for _ in range(20)] == list(range(20))
        engine.allowed.release(2)
        assert engine.begun.get(timeout=30) == 20
        caught_up = [views.get(timeout=30) for _ in range(2)]
    assert [(view.frame.time_s, view.posed_s) for view in caught_up] == [(19, 0), (20, 20)]


def test_the_read_out_counts_a_frame_once_and_gives_the_skeletons_delay():
    meter, picture = PaintMeter(), numbered_picture(0)
    for number in range(30):
        time_s = number / 25
        view = View(Frame(time_s, picture), 100 + time_s, [], posed_s=time_s - 0.08)
        meter.push(view, 100.010 + time_s)
        meter.push(view, 100.030 + time_s)
    assert meter.read_out(101.2) == ["25 fps", "90 ms"]
    assert meter.read_out(110) == []
