"""Saving what Live shows. These are the only ways in which a camera's picture reaches the disk."""

from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from queue import Queue

import cv2

from jointwise.render.figures import Figure, Look
from jointwise.render.scene import annotated
from jointwise.video.frame import Frame
from jointwise.video.writer import writing_video
from jtgraphformer.files import replacing

_BACKLOG_FRAMES = 30


def save_snapshot(frame: Frame, figures: list[Figure], look: Look, path: Path) -> None:
    bgr = cv2.cvtColor(annotated(frame, figures, look).rgb, cv2.COLOR_RGB2BGR)
    with replacing(path) as partial:
        partial.write_bytes(cv2.imencode(".png", bgr)[1].tobytes())


class Recording:
    """Encodes on a thread of its own. If that falls behind, frames are dropped and the timing holds."""

    def __init__(self, path: Path, frame: Frame, figures: list[Figure], look: Look) -> None:
        self.path = path
        self._start_s = self._last_s = frame.time_s
        self._scenes: Queue[tuple[Frame, list[Figure], Look] | None] = Queue()
        self._encoder = ThreadPoolExecutor(1, "recorder")
        self._written = self._encoder.submit(self._write, frame, figures, look)

    @property
    def length_s(self) -> float:
        return self._last_s - self._start_s

    @property
    def failed(self) -> bool:
        return self._written.done()

    def add(self, frame: Frame, figures: list[Figure], look: Look) -> None:
        if frame.time_s > self._last_s and self._scenes.qsize() < _BACKLOG_FRAMES:
            self._last_s = frame.time_s
            self._scenes.put((frame, figures, look))

    def finish(self) -> None:
        """Wait for the file, or raise what kept it from being written."""
        self._scenes.put(None)
        self._encoder.shutdown()
        self._written.result()

    def _write(self, first: Frame, figures: list[Figure], look: Look) -> None:
        with writing_video(self.path, (first.width, first.height)) as writer:
            for scene in chain([(first, figures, look)], iter(self._scenes.get, None)):
                writer.write(Frame(scene[0].time_s - self._start_s, annotated(*scene).rgb))
