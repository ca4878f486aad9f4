"""Random access to a file's frames for a player, on a thread of its own."""

import threading
from collections import deque
from collections.abc import Callable, Generator
from pathlib import Path

import numpy as np

from jointwise.errors import JointwiseError
from jointwise.video.file import VideoFile
from jointwise.video.frame import Frame

_SAME_TIME_S = 1e-3
_READ_ON_S = 1.0
# Stepping back decodes from the last key frame, so one such pass keeps a run of frames.
_KEPT_FRAMES = 20
_FAR_FRAMES = 45


class FrameServer:
    """A newer request replaces one that is still waiting. The callbacks run on the server's thread.

    After a far jump `on_frame` first gets the key frame before it, which comes at once, then the exact one.
    """

    def __init__(
        self,
        path: Path,
        on_opened: Callable[[np.ndarray, float], None],
        on_frame: Callable[[Frame], None],
        on_error: Callable[[str], None],
    ) -> None:
        self._path = path
        self._on_opened, self._on_frame, self._on_error = on_opened, on_frame, on_error
        self._changed = threading.Condition()
        self._wanted: tuple[float, bool] | None = None
        self._closed = False
        self._reader: Generator[Frame] | None = None
        self._kept: deque[Frame] = deque(maxlen=_KEPT_FRAMES)
        self._thread = threading.Thread(target=self._serve, name="frame-server")
        self._thread.start()

    def request(self, time_s: float, rough: bool = False) -> None:
        """With `rough`, a far jump gives only the key frame, so that a drag is never kept waiting."""
        with self._changed:
            self._wanted = (time_s, rough)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()

    def _serve(self) -> None:
        try:
            self._video = VideoFile(self._path)
            self._restart(0.0)
            self._on_frame(self._kept[-1])
            self._times_s = self._video.frame_times_s
            self._on_opened(self._times_s, max(self._video.info.duration_s, float(self._times_s[-1])))
            while wanted := self._next_request():
                self._answer(*wanted)
        except JointwiseError as error:
            self._on_error(str(error))
        finally:
            if self._reader:
                self._reader.close()

    def _next_request(self) -> tuple[float, bool] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._wanted)
            wanted, self._wanted = self._wanted, None
            return None if self._closed else wanted

    def _answer(self, time_s: float, rough: bool) -> None:
        index = frame_index(self._times_s, time_s)
        time_s = float(self._times_s[index])
        first_s, last_s = self._kept[0].time_s, self._kept[-1].time_s
        before_kept = frame_index(self._times_s, first_s) - index
        if before_kept > _FAR_FRAMES or time_s > last_s + _READ_ON_S:
            self._on_frame(self._video.key_frame_at(time_s))
            if rough:
                return
            self._restart(time_s)
        elif before_kept > 0:
            self._restart(float(self._times_s[max(index - _KEPT_FRAMES + 1, 0)]))
        while self._reader and self._kept[-1].time_s < time_s - _SAME_TIME_S:
            if (frame := next(self._reader, None)) is None:
                break
            self._kept.append(frame)
        self._on_frame(min(self._kept, key=lambda frame: abs(frame.time_s - time_s)))

    def _restart(self, time_s: float) -> None:
        if self._reader:
            self._reader.close()
        self._reader = self._video.frames(start_s=time_s)
        self._kept.clear()
        self._kept.append(next(self._reader))


def frame_index(times_s: np.ndarray, time_s: float) -> int:
    """The frame that is on show at that time."""
    return max(int(np.searchsorted(times_s, time_s + _SAME_TIME_S, "right")) - 1, 0)
