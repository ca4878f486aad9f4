"""Everything that Live shows about one frame, worked out with no threads and no window."""

from dataclasses import dataclass, field

import numpy as np

from jointwise.pose.engine import PoseEngine
from jointwise.pose.identities import FORGET_AFTER_S
from jointwise.recognition.buffer import RollingBuffer
from jointwise.recognition.live import Actor
from jointwise.recognition.segments import Event
from jointwise.render.figures import Figure, Look
from jointwise.video.frame import Frame
from jointwise.workflows.framing import Framing
from jointwise.workflows.recognizer import Pipeline
from jointwise.workflows.scenes import trail_of
lazy from jointwise.recognition.classifier import Classifier
lazy from jointwise.recognition.evidence import joint_evidence

_EVIDENCE_EVERY_S = 0.25
# The focus moves only to somebody clearly nearer, so that it does not flicker between neighbours.
_NEARER = 1.25


@dataclass(frozen=True)
class Sight:
    """`focus` is the locked person, or else the nearest. `scores` and `hidden` are theirs."""

    time_s: float
    figures: list[Figure] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    focus: Figure | None = None
    locked: int | None = None
    scores: dict[str, float] = field(default_factory=dict)
    hidden: frozenset[str] = frozenset()


@dataclass
class _Followed:
    buffer: RollingBuffer
    framing: Framing = field(default_factory=Framing)
    evidence: np.ndarray | None = None


class Observer:
    """Serves one source. Until it is given a classifier, it gives skeletons without actions."""

    def __init__(self, engine: PoseEngine) -> None:
        self.pipeline = Pipeline(engine)
        self._classifier: Classifier | None = None
        self._followed: dict[int, _Followed] = {}
        self._focus: int | None = None
        self._explained_s = -np.inf

    def use(self, classifier: Classifier) -> Sight:
        ended = self.finish()
        self.pipeline.use(classifier)
        self._classifier, self._followed = classifier, {}
        return ended

    def see(self, frame: Frame, look: Look) -> Sight:
        moment = self.pipeline.step(frame)
        time_s, actors, locked = moment.time_s, moment.actors, self.pipeline.locked
        if self._classifier is None or not actors:
            figures = [Figure(actor.person, actor.pose) for actor in actors]
            return Sight(time_s, figures, moment.events, locked=locked)
        spec = self._classifier.spec
        self._followed = {
            id_: each for id_, each in self._followed.items() if time_s - each.buffer.last_s <= FORGET_AFTER_S
        }
        for actor in actors:
            if actor.person not in self._followed:
                self._followed[actor.person] = _Followed(
                    RollingBuffer(actor.person, spec.rate_hz, spec.window_frames)
                )
            self._followed[actor.person].buffer.push(time_s, actor.pose)
            self._followed[actor.person].framing.push(time_s, actor.pose)
        if look.evidence:
            self._explain(self._classifier, [actor for actor in actors if actor.action])
        figures = [self._figure(actor, look) for actor in actors]
        focus = max(actors, key=lambda each: each.pose.size * (_NEARER if each.person == self._focus else 1))
        self._focus = focus.person
        scores = dict(zip(spec.class_names[1:], focus.probabilities[1:].tolist(), strict=True))
        hidden = self._followed[focus.person].framing.hidden
        return Sight(time_s, figures, moment.events, figures[actors.index(focus)], locked, scores, hidden)

    def finish(self) -> Sight:
        """End the actions that are going on, because the picture has stopped."""
        return Sight(
            max(self.pipeline.time_s, 0.0), events=self.pipeline.finish(), locked=self.pipeline.locked
        )

    def _figure(self, actor: Actor, look: Look) -> Figure:
        followed = self._followed[actor.person]
        if actor.action is None:
            followed.evidence = None
        return Figure(
            actor.person,
            actor.pose,
            actor.action,
            evidence=followed.evidence,
            trail=trail_of(followed.buffer.track(), self.pipeline.time_s) if look.trails else None,
            highlighted=actor.person == self.pipeline.locked,
        )

    def _explain(self, classifier: Classifier, actors: list[Actor]) -> None:
        if not actors or self.pipeline.time_s - self._explained_s < _EVIDENCE_EVERY_S:
            return

        self._explained_s = self.pipeline.time_s
        followed = [self._followed[actor.person] for actor in actors]
        windows = np.stack([each.buffer.window() for each in followed])
        actions = [actor.action.action for actor in actors if actor.action]
        for each, shares in zip(followed, joint_evidence(classifier, windows, actions), strict=True):
            each.evidence = shares if each.evidence is None else (each.evidence + shares) / 2
