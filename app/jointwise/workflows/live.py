"""The live loop: a capture thread offers its newest frame to one inference worker."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from jointwise.pose.engine import PoseEngine
from jointwise.pose.opening import open_engine
from jointwise.render.figures import Figure, Look
from jointwise.video.capture import Capture, State, Status
from jointwise.video.frame import Frame
from jointwise.video.source import Source
from jointwise.workflows.loading import load_classifier_in_background
from jointwise.workflows.settings import Settings
from jointwise.workflows.sights import Observer, Sight
lazy from jointwise.recognition.classifier import Classifier

# A dataclass evaluates its annotations, which would import torch. An alias stays lazy.
type _OnModel = Callable[[Classifier], None]


@dataclass(frozen=True)
class View:
    """What to show now. The figures are an earlier frame's, of `posed_s`, when inference falls behind."""

    frame: Frame
    captured_at: float
    figures: list[Figure]
    posed_s: float | None = None


@dataclass(frozen=True)
class Listener:
    """Each is called on one of the session's threads, and must return at once."""

    on_view: Callable[[View], None]
    on_sight: Callable[[Sight], None]
    on_status: Callable[[Status], None]
    on_model: _OnModel
    on_error: Callable[[Exception], None]


class LiveSession:
    """Nothing here blocks its caller but `close`. The networks load behind the first pictures."""

    def __init__(self, settings: Settings, listener: Listener) -> None:
        self.look = Look()
        self._settings, self._listener = settings, listener
        self._changed = threading.Condition()
        self._orders: deque[Callable[[], None]] = deque()
        self._capture: Capture | None = None
        # The newest frame until the worker takes it, the newest until it is shown, and the one on show.
        self._offered: View | None = None
        self._unshown: View | None = None
        self._shown: View | None = None
        self._closed = False
        self._loading: Future[Classifier] | None = None
        self._classifier: Classifier | None = None
        self._engine: PoseEngine | None = None
        self._observer: Observer | None = None
        self._worker = threading.Thread(target=self._work, name="inference")
        self._worker.start()

    def play(self, source: Source | None) -> None:
        """Change the source. None lets go of the camera."""
        with self._changed:
            previous, self._capture = self._capture, None
            self._offered = self._unshown = self._shown = None
        if previous:
            previous.close()
        self._order(self._forget_people)
        if source is None:
            return
        capture = self._capture = Capture(
            source, lambda frame: self._offer(capture, frame), lambda status: self._report(capture, status)
        )
        self._listener.on_status(Status(State.OPENING))
        if source.endless:
            capture.start()
        else:
            # A file would otherwise play its first seconds to a model that is not there yet.
            self._order(self._await_model)
            self._order(capture.start)

    def use_model(self, model: Path | None) -> None:
        self._order(partial(self._load, replace(self._settings, model=model)))

    def lock(self, person: int | None) -> None:
        self._order(lambda: self._observer.pipeline.lock(person) if self._observer else None)

    def close(self) -> None:
        self.play(None)
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._worker.join()

    def _order(self, order: Callable[[], None]) -> None:
        with self._changed:
            self._orders.append(order)
            self._changed.notify()

    def _offer(self, capture: Capture, frame: Frame) -> None:
        with self._changed:
            if capture is not self._capture:
                return
            if self._unshown:  # The worker has missed it, so it goes out with the last figures.
                last = self._shown or self._unshown
                self._show(replace(self._unshown, figures=last.figures, posed_s=last.posed_s))
            self._offered = self._unshown = View(frame, time.perf_counter(), [])
            self._changed.notify()

    def _show(self, view: View) -> None:
        self._shown = view
        self._listener.on_view(view)

    def _report(self, capture: Capture, status: Status) -> None:
        def after_the_last_frame() -> None:
            if capture is self._capture and self._observer:
                self._look_at_offer()
                self._listener.on_sight(self._observer.finish())
                self._listener.on_status(status)

        if status.state is State.ENDED:
            self._order(after_the_last_frame)
        elif capture is self._capture:
            self._listener.on_status(status)
            if status.state is not State.PLAYING:
                self._order(
                    lambda: self._listener.on_sight(self._observer.finish()) if self._observer else None
                )

    def _work(self) -> None:
        try:
            threads = self._settings.threads
            self._engine = open_engine(self._settings.pose, threads.pose, threads.pose_lanes)
            self._load(self._settings)
            while not self._closed:
                with self._changed:
                    self._changed.wait_for(lambda: self._closed or self._orders or self._offered)
                while self._orders and not self._closed:
                    self._orders.popleft()()
                self._look_at_offer()
        except Exception as error:
            self._listener.on_error(error)
        finally:
            wait([self._loading] if self._loading else [])
            if self._engine:
                self._engine.close()

    def _look_at_offer(self) -> None:
        with self._changed:
            # An order that has just come may be for a new source, whose frame this could be.
            if self._offered is None or self._observer is None or self._forget_people in self._orders:
                return
            view, self._offered, capture = self._offered, None, self._capture
        sight = self._observer.see(view.frame, self.look)
        with self._changed:
            if capture is not self._capture:
                return
            if self._unshown is view:
                self._unshown = None
            newest = self._shown if self._shown and self._shown.captured_at > view.captured_at else view
            self._listener.on_sight(sight)
            self._show(replace(newest, figures=sight.figures, posed_s=sight.time_s))

    def _forget_people(self) -> None:
        assert self._engine is not None
        self._observer = Observer(self._engine)
        if self._classifier:
            self._observer.use(self._classifier)

    def _load(self, settings: Settings) -> None:
        self._await_model()
        loading = self._loading = load_classifier_in_background(settings)
        loading.add_done_callback(
            lambda _: self._order(lambda: self._await_model() if loading is self._loading else None)
        )

    def _await_model(self) -> None:
        loading, self._loading = self._loading, None
        if loading is None:
            return
        self._classifier = loading.result()
        if self._observer:
            self._listener.on_sight(self._observer.use(self._classifier))
        self._listener.on_model(self._classifier)
