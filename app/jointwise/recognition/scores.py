"""Each person's class probabilities over a recorded video."""

from dataclasses import dataclass

import numpy as np

from jointwise.pose.tracks import Track
from jointwise.recognition.joints import frame_count, track_joints
from jtgraphformer.windows import hop_frames, over_sequences
lazy from jointwise.recognition.classifier import Classifier


@dataclass(frozen=True, eq=False)
class PersonScores:
    """`probabilities` is [frames, classes] at `rate_hz`, from `start_s`. Class 0 is "none"."""

    person: int
    start_s: float
    rate_hz: float
    probabilities: np.ndarray

    @property
    def times_s(self) -> np.ndarray:
        return self.start_s + np.arange(len(self.probabilities)) / self.rate_hz

    def at(self, time_s: float) -> np.ndarray:
        frame = round((time_s - self.start_s) * self.rate_hz)
        return self.probabilities[min(max(frame, 0), len(self.probabilities) - 1)]


class TrackScorer:
    """Scores the tracks of one video. Given them again once they have grown, it scores only what is new."""

    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier
        self._scored: dict[int, np.ndarray] = {}

    def score(self, tracks: list[Track]) -> list[PersonScores]:
        spec = self._classifier.spec
        length, hop = spec.window_frames, hop_frames(spec.window_frames)
        tails, pending = [], []
        for track in tracks:
            known = self._scored.get(track.person, np.zeros((0, len(spec.class_names)), np.float32))
            if len(known) == frame_count(track, spec.rate_hz):
                continue
            # Restart on the grid of windows, early enough that every window over the kept part is settled.
            restart = max((len(known) - 3 * length) // hop * hop, 0)
            keep = restart + length if restart else 0
            tails.append(track_joints(track, spec.rate_hz, restart))
            pending.append((track.person, known[:keep], keep - restart))
        answers = over_sequences(self._classifier.probabilities, tails, length)
        for (person, kept, overlap), joints, answer in zip(pending, tails, answers, strict=True):
            answer[~joints[..., 2].any(1)] = np.eye(answer.shape[1])[0]  # Nobody is there to act.
            self._scored[person] = np.concatenate([kept, answer[overlap:]])
        return [
            PersonScores(t.person, t.start_s, spec.rate_hz * t.time_scale, self._scored[t.person])
            for t in tracks
        ]
