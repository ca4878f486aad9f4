"""Recognising actions in frames that arrive one by one."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Self

import numpy as np

from jointwise.pose.opening import open_engine
from jointwise.pose.tracker import Tracker
from jointwise.recognition.live import LiveRecognizer, Moment
from jointwise.recognition.segmenter import Selection
from jointwise.recognition.segments import Event
from jointwise.video.frame import Frame
from jointwise.workflows.loading import load_classifier
from jointwise.workflows.settings import Settings

if TYPE_CHECKING:
    from jointwise.recognition.classifier import Classifier


class Recognizer:
    """Serves one camera and one thread at a time; close it when done.

    A loaded `model` takes the place of the one that `settings` names.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        model: Classifier | None = None,
        selection: Selection | None = None,
    ) -> None:
        settings = settings or Settings()
        self.model = model or load_classifier(settings)
        self._engine = open_engine(settings.pose, settings.threads.pose)
        self._tracker = Tracker(self._engine)
        self._actions = LiveRecognizer(self.model, selection)
        self._last_s = -math.inf

    def feed(self, rgb: np.ndarray, time_s: float) -> Moment:
        """`rgb` is uint8 [height, width, 3]. `time_s` is when it was taken, on any clock that rises."""
        if not self._last_s < time_s < math.inf:
            raise ValueError(f"time_s must rise from frame to frame, but {time_s} follows {self._last_s}.")
        frame = Frame(time_s, rgb)
        self._last_s = time_s
        return self._actions.update(time_s, self._tracker.update(frame))

    def finish(self) -> list[Event]:
        """End every action that is still going on."""
        return self._actions.finish(self._last_s)

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
