"""Recognition with no look-ahead: people in, frame by frame, and actions out."""

import math
from dataclasses import dataclass

import numpy as np

from jointwise.pose.identities import FORGET_AFTER_S
from jointwise.pose.landmarks import Person, Pose
from jointwise.pose.tracks import MAX_GAP_S
from jointwise.recognition.buffer import RollingBuffer
from jointwise.recognition.segmenter import Segmenter, Selection
from jointwise.recognition.segments import Event, Segment
lazy from jointwise.recognition.classifier import Classifier


@dataclass(frozen=True, eq=False)
class Actor:
    """A person as of one frame. `probabilities` follows the model's `class_names`."""

    person: int
    pose: Pose
    probabilities: np.ndarray
    action: Segment | None


@dataclass(frozen=True)
class Moment:
    time_s: float
    actors: list[Actor]
    events: list[Event]


@dataclass
class _Watched:
    buffer: RollingBuffer
    segmenter: Segmenter
    probabilities: np.ndarray


class LiveRecognizer:
    """Classifies at the model's rate, whatever the camera's, with everybody in one batch."""

    def __init__(self, classifier: Classifier, selection: Selection | None = None) -> None:
        self._classifier = classifier
        self._selection = selection or Selection()
        self._watched: dict[int, _Watched] = {}
        self._last_tick = -1

    def select(self, selection: Selection) -> None:
        self._selection = selection
        for watched in self._watched.values():
            watched.segmenter.select(selection)

    def update(self, time_s: float, people: list[Person]) -> Moment:
        present = [self._watch(person, time_s) for person in people]
        events = []
        tick = math.floor(time_s * self._classifier.spec.rate_hz + 0.1)
        if present and tick != self._last_tick:
            self._last_tick = tick
            windows = np.stack([watched.buffer.window() for watched in present])
            for watched, frames in zip(present, self._classifier.probabilities(windows), strict=True):
                watched.probabilities = frames[-1]
                events += watched.segmenter.push(time_s, frames[-1])
        for id_, watched in list(self._watched.items()):
            if time_s - watched.buffer.last_s > MAX_GAP_S:
                events += watched.segmenter.finish(time_s)
            if time_s - watched.buffer.last_s > FORGET_AFTER_S:
                del self._watched[id_]
        actors = [
            Actor(person.id, person.pose, watched.probabilities, watched.segmenter.current)
            for person, watched in zip(people, present, strict=True)
        ]
        return Moment(time_s, actors, events)

    def finish(self, time_s: float) -> list[Event]:
        """End every action that is still going on."""
        return [event for watched in self._watched.values() for event in watched.segmenter.finish(time_s)]

    def _watch(self, person: Person, time_s: float) -> _Watched:
        if person.id not in self._watched:
            spec = self._classifier.spec
            self._watched[person.id] = _Watched(
                RollingBuffer(person.id, spec.rate_hz, spec.window_frames),
                Segmenter(person.id, spec, self._selection, live=True),
                np.eye(len(spec.class_names), dtype=np.float32)[0],
            )
        self._watched[person.id].buffer.push(time_s, person.pose)
        return self._watched[person.id]
