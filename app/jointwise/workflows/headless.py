"""The live loop as a stream of events, with no window."""

import json
from collections.abc import Generator
from contextlib import closing
from queue import Empty, SimpleQueue

from jointwise.recognition.segments import Event
from jointwise.video.camera import Camera, ask_permission
from jointwise.video.capture import State, Status
from jointwise.video.container import VideoError
from jointwise.video.source import Source
from jointwise.workflows.live import Listener, LiveSession
from jointwise.workflows.settings import Settings
from jointwise.workflows.sights import Sight
from jointwise.workflows.taught import TaughtActions


def watch(source: Source, settings: Settings) -> Generator[Event | Status]:
    """Events until a file ends, and a status when a camera is lost or is back.

    A source that gives no picture in the first place raises VideoError.
    """
    news: SimpleQueue[Sight | Status | Exception] = SimpleQueue()
    listener = Listener(lambda view: None, news.put, news.put, lambda model: None, news.put)
    if settings.model is None:
        TaughtActions().learn(settings)
        settings = TaughtActions().applied_to(settings)
    if isinstance(source, Camera):
        ask_permission()
    with closing(LiveSession(settings, listener)) as session:
        session.play(source)
        has_played = False
        while True:
            try:
                item = news.get(timeout=0.5)  # On Windows, Ctrl-C cannot end an endless wait.
            except Empty:
                continue
            if isinstance(item, Exception):
                raise item
            if isinstance(item, Sight):
                yield from item.events
            elif item.state is State.ENDED:
                return
            elif item.state is State.FAILED or (item.state is State.RETRYING and not has_played):
                raise VideoError(item.message)
            elif has_played:
                yield item
            else:
                has_played = item.state is State.PLAYING


def event_json(event: Event) -> str:
    segment = event.segment
    line: dict[str, object] = {"event": event.kind, "person": segment.person, "action": segment.action}
    line |= {"time_s": round(event.time_s, 3), "confidence": round(segment.confidence, 3)}
    return json.dumps(line | ({"repetitions": segment.repetitions} if segment.repetitions else {}))
