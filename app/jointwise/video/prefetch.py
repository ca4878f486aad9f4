"""Decoding beside inference."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor

from jointwise.video.frame import Frame

_FRAMES_AHEAD = 6


def prefetched(frames: Generator[Frame]) -> Generator[Frame]:
    """The same frames, read a few ahead on another thread."""
    reader = ThreadPoolExecutor(1, "decoder")
    try:
        ahead = deque(reader.submit(next, frames, None) for _ in range(_FRAMES_AHEAD))
        while (frame := ahead.popleft().result()) is not None:
            ahead.append(reader.submit(next, frames, None))
            yield frame
    finally:
        reader.shutdown(cancel_futures=True)
        frames.close()
