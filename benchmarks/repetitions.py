"""How well repetitions are counted: `python benchmarks/repetitions.py MOTION_FOLDER`.

Each jumping-jacks clip of Berkeley MHAD holds five. The virtual camera films it from a random place, up to
60° to either side, and jitter is added to the joints.
"""

import sys
from pathlib import Path

import numpy as np

from jointwise.pose.landmarks import EARS, LIMB_JOINTS, Person, Pose
from jointwise.pose.tracks import Track
from jointwise.recognition.classifier import Classifier
from jointwise.recognition.live import LiveRecognizer
from jointwise.recognition.repetitions import LiveCount, with_repetitions
from jointwise.recognition.scores import TrackScorer
from jointwise.recognition.segmenter import Selection, find_segments
from jointwise.recognition.segments import Segment
from jtgraphformer.training.camera import Shot, film
from jtgraphformer.training.motion import MOTION_RATE_HZ, read_motion

ACTION, TRUE_COUNT, VIEWS = "jumping_jack", 5, 3
JITTER_M = 0.01
EVERY = 3


def filmed(xyz: np.ndarray, random: np.random.Generator) -> Track:
    yaw = np.radians(random.uniform(-60, 60, 1))
    view = film(xyz[None, ::EVERY], np.array([Shot.WHOLE]), yaw, random)
    points = view.points[0] + random.normal(0, JITTER_M, view.points[0].shape)
    joints = np.dstack([points / 2.5 + 0.5, np.zeros(points.shape[:2]), view.inside[0]])
    landmarks = np.zeros((len(points), 33, 4), np.float32)
    landmarks[:, EARS], landmarks[:, LIMB_JOINTS] = joints[:, :1], joints[:, 1:]
    landmarks[:, 17:21] = landmarks[:, [15, 16, 15, 16]]  # The knuckles.
    return Track(1, np.arange(len(points)) * EVERY / MOTION_RATE_HZ, landmarks)


def counted_alone(track: Track, classifier: Classifier) -> int:
    return with_repetitions(Segment(1, ACTION, 0, track.end_s, 1), track).repetitions or 0


def counted_in_a_recording(track: Track, classifier: Classifier) -> int:
    segments = find_segments(TrackScorer(classifier).score([track])[0], classifier.spec, Selection())
    return sum(with_repetitions(each, track).repetitions or 0 for each in segments if each.action == ACTION)


def counted_live(track: Track, classifier: Classifier) -> int:
    recognizer, count, shown = LiveRecognizer(classifier), LiveCount(), 0
    for time_s, pose in zip(track.times_s, map(Pose, track.landmarks), strict=True):
        action = recognizer.update(time_s, [Person(1, pose)]).actors[0].action
        count.push(time_s, pose, action)
        if action and action.action == ACTION:
            shown = count.counted(action).repetitions or 0
    return shown


def main(folder: Path) -> None:
    random, classifier = np.random.default_rng(0), Classifier()
    clips = [clip for clip in read_motion(folder, ["berkeley_mhad"]) if "jack" in clip.label]
    tracks = [filmed(clip.xyz, random) for clip in clips for _ in range(VIEWS)]
    print(f"{len(clips)} clips, {VIEWS} views of each")
    for name, count in {
        "Counter alone, given the action": counted_alone,
        "Recorded, with the model's segments": counted_in_a_recording,
        "Live, the last count shown": counted_live,
    }.items():
        errors = np.abs(np.array([count(track, classifier) for track in tracks]) - TRUE_COUNT)
        print(f"{name:38} exact {np.mean(errors == 0):.1%}, within one {np.mean(errors <= 1):.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
