from dataclasses import replace

import numpy as np

from jointwise.recognition.classifier import Classifier
from jointwise.recognition.scores import TrackScorer
from stick_figures import STANDING, moved, track_through


def test_scoring_a_track_as_it_grows_equals_scoring_it_whole():
    poses = [STANDING, moved(wrist=(0.1, -0.4), elbow=(0.1, -0.2)), moved(left_ankle=(0.2, -0.2))]
    track = track_through([(0.7, poses[index % 3]) for index in range(50)], rate_hz=10, jitter=0.002)
    classifier = Classifier()
    scorer = TrackScorer(classifier)
    for frames in (7, 40, 131, 200, 201, None):
        (grown,) = scorer.score(
            [replace(track, times_s=track.times_s[:frames], landmarks=track.landmarks[:frames])]
        )
    (whole,) = TrackScorer(classifier).score([track])
    assert np.ptp(whole.probabilities[:, 0]) > 0.1
    assert np.abs(grown.probabilities - whole.probabilities).max() < 1e-3
