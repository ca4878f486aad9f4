"""Recognising actions in frames that arrive one by one."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np

from jointwise.pose.engine import PoseEngine
from jointwise.pose.identities import FORGET_AFTER_S
from jointwise.pose.landmarks import Person
from jointwise.pose.opening import open_engine
from jointwise.pose.tracker import Tracker
from jointwise.recognition.live import Actor, LiveRecognizer, Moment
from jointwise.recognition.repetitions import LiveCount
from jointwise.recognition.segmenter import Selection
from jointwise.recognition.segments import Event
from jointwise.video.frame import Frame
from jointwise.workflows.analyze import settings_and_model
from jointwise.workflows.loading import load_classifier
from jointwise.workflows.settings import Settings
lazy from jointwise.recognition.classifier import Classifier


class Pipeline:
    """Frames in, people with counted actions out. Until it is given a model, nobody has an action."""

    def __init__(self, engine: PoseEngine) -> None:
        self.locked: int | None = None
        self.time_s = -math.inf
        self._tracker = Tracker(engine)
        self._actions: LiveRecognizer | None = None
        self._counts: dict[int, LiveCount] = {}
        self._locked_seen_s = -math.inf

    def use(self, model: Classifier, selection: Selection | None = None) -> None:
        self._actions = LiveRecognizer(model, selection)

    def lock(self, person: int | None) -> None:
        """Leave everybody else out, until this person has gone."""
        self.locked, self._locked_seen_s = person, self.time_s

    def step(self, frame: Frame) -> Moment:
        time_s = self.time_s = frame.time_s
        people = self._chosen(self._tracker.update(frame))
        if self._actions is None:
            return Moment(time_s, [Actor(each.id, each.pose, np.ones(1), None) for each in people], [])
        moment = self._actions.update(time_s, people)
        events, actors = self._counted(moment.events), []
        for actor in moment.actors:
            count = self._counts.setdefault(actor.person, LiveCount())
            count.push(time_s, actor.pose, actor.action)
            actors.append(replace(actor, action=actor.action and count.counted(actor.action)))
        self._counts = {
            id_: each for id_, each in self._counts.items() if time_s - each.seen_s <= FORGET_AFTER_S
        }
        return Moment(time_s, actors, events)

    def finish(self) -> list[Event]:
        return self._counted(self._actions.finish(self.time_s)) if self._actions else []

    def _chosen(self, people: list[Person]) -> list[Person]:
        if any(person.id == self.locked for person in people):
            self._locked_seen_s = self.time_s
        elif self.time_s - self._locked_seen_s > FORGET_AFTER_S:
            self.locked = None
        return [person for person in people if self.locked in (None, person.id)]

    def _counted(self, events: list[Event]) -> list[Event]:
        return [
            replace(event, segment=self._counts[event.segment.person].ended(event.segment))
            if event.kind == "end"
            else event
            for event in events
        ]


class Recognizer:
    """Serves one camera and one thread at a time; close it when done.

    `model`, loaded or as a path, takes the place of the one that `settings` names.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        model: Classifier | str | Path | None = None,
        selection: Selection | None = None,
    ) -> None:
        settings, model = settings_and_model(settings, model)
        self.model = model or load_classifier(settings)
        self._engine = open_engine(settings.pose, settings.threads.pose, settings.threads.pose_lanes)
        self._pipeline = Pipeline(self._engine)
        self._pipeline.use(self.model, selection)

    def feed(self, rgb: np.ndarray, time_s: float) -> Moment:
        """`rgb` is uint8 [height, width, 3]. `time_s` is when it was taken, on any clock that rises."""
        last_s = self._pipeline.time_s
        if not last_s < time_s < math.inf:
            raise ValueError(f"time_s must rise from frame to frame, but {time_s} follows {last_s}.")
        return self._pipeline.step(Frame(float(time_s), np.asarray(rgb)))

    def finish(self) -> list[Event]:
        """End every action that is still going on."""
        return self._pipeline.finish()

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
