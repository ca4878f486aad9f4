"""Frames in, people out: the step that live and recorded work share."""

from jointwise.pose.cuts import CutDetector
from jointwise.pose.engine import PoseEngine
from jointwise.pose.identities import Identities
from jointwise.pose.landmarks import Person
from jointwise.video.frame import Frame


class Tracker:
    """Serves one video or one stretch of camera. The engine can go on to serve the next tracker."""

    def __init__(self, engine: PoseEngine) -> None:
        engine.reset()
        self._engine = engine
        self._cuts = CutDetector()
        self._identities = Identities()

    def update(self, frame: Frame) -> list[Person]:
        if self._cuts.is_cut(frame):
            self._engine.reset()
            self._identities.forget()
        return self._identities.assign(frame, self._engine.find(frame))
