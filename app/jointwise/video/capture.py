"""Reading a source on a thread of its own, and reopening it when it fails."""

import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from enum import Enum, auto

from jointwise.video.container import VideoError
from jointwise.video.frame import Frame
from jointwise.video.source import Source

_RETRY_S = 1.0
_RELEASE_S = 0.5


class State(Enum):
    OPENING = auto()
    PLAYING = auto()
    RETRYING = auto()
    ENDED = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Status:
    state: State
    message: str = ""


class Capture:
    """The callbacks run on the capture thread, and must not keep it from the next frame."""

    def __init__(
        self, source: Source, on_frame: Callable[[Frame], None], on_status: Callable[[Status], None]
    ) -> None:
        self.source = source
        self._on_frame, self._on_status = on_frame, on_status
        self._status: Status | None = None
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="capture")

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """OpenCV cannot be interrupted while it opens a source. The thread then lets go of it by itself."""
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(_RELEASE_S)

    def _run(self) -> None:
        while not self._stop.is_set():
            try:
                with closing(self.source.frames(self._stop)) as frames:
                    for frame in frames:
                        self._report(Status(State.PLAYING))
                        self._on_frame(frame)
            except (VideoError, OSError) as error:
                self._report(Status(State.RETRYING if self.source.endless else State.FAILED, str(error)))
                if not self.source.endless:
                    return
                self._stop.wait(_RETRY_S)
            else:
                self._report(Status(State.ENDED))
                return

    def _report(self, status: Status) -> None:
        if status != self._status and not self._stop.is_set():
            self._status = status
            self._on_status(status)
