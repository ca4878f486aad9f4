import numpy as np
import pytest

from jointwise.recognition.classifier import Classifier
from jointwise.recognition.evidence import joint_evidence
from jtgraphformer.skeletons import ANKLES, ELBOWS, KNEES, WRISTS
from jtgraphformer.training.camera import Shot
from jtgraphformer.training.captured import read_fitted
from jtgraphformer.training.filming import film_clip
from jtgraphformer.windows import windows_ending_at

ARMS, LEGS = ELBOWS + WRISTS, KNEES + ANKLES


@pytest.mark.parametrize(
    ("label", "action", "limb", "other"),
    [("high arm wave", "wave", ARMS, LEGS), ("side kick", "kick", LEGS, ARMS)],
)
def test_the_evidence_lies_on_the_limb_that_acts(shared, label, action, limb, other):
    classifier, random, surest = Classifier(), np.random.default_rng(0), []
    clips = [clip for clip in read_fitted(shared / "data/motion", ["kard"]) if clip.label == label]
    for clip in clips[::2]:
        joints = film_clip(clip.xyz, 10, Shot.WHOLE, random, frontal=True)
        windows = windows_ending_at(joints, np.arange(4, len(joints), 4), 32)
        surest.append(
            windows[
                classifier.probabilities(windows)[:, -5:, classifier.spec.class_names.index(action)]
                .mean(1)
                .argmax()
            ]
        )
    evidence = joint_evidence(classifier, np.stack(surest), [action] * len(surest))
    assert np.mean(evidence[:, limb].sum(1) > evidence[:, other].sum(1)) >= 0.85
    assert evidence.mean(0).argmax() in limb
