"""How well, and how fast, new actions are taught.

python benchmarks/teaching.py gestures MOTION_FOLDER   MSRC-12 from five examples, by three methods
python benchmarks/teaching.py clips VIDEO_FOLDER       leaving one clip out
python benchmarks/teaching.py scale MOTION_FOLDER      time and memory for --clips clips in 50 classes
"""

import argparse
import resource
import time
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import torch

from jointwise.recognition.scores import PersonScores
from jointwise.recognition.segmenter import Selection, find_segments
from jointwise.workflows.action_folders import gather_examples
from jointwise.workflows.settings import Settings
from jtgraphformer.checkpoint import Model
from jtgraphformer.spec import BUILT_IN_MODEL
from jtgraphformer.teaching import lesson as lessons
from jtgraphformer.teaching.head import by_dmd
from jtgraphformer.training.camera import Shot
from jtgraphformer.training.captured import read_fitted
from jtgraphformer.training.clips import Clip
from jtgraphformer.training.filming import film_clip
from jtgraphformer.training.stages import frozen_features
from jtgraphformer.windows import over_sequences

EXAMPLES, LAST_TEACHER = 5, 15


class Tests:
    """Teaching leaves the body as it is, so the clips' features are found once."""

    def __init__(self, base, clips):
        self.base, self.clips, self.features = base, clips, {}

    @torch.no_grad()
    def through(self, layer):
        def answer(windows):
            if (key := hash(windows.tobytes())) not in self.features:
                self.features[key] = frozen_features(self.base.network, windows)
            return layer(self.features[key]).numpy()

        return over_sequences(answer, [clip.joints for clip in self.clips], self.base.spec.window_frames)

    def mean_features(self):
        pairs = zip(self.through(lambda features: features), self.clips, strict=True)
        return np.array([features[clip.take(1, "").active].mean(0) for features, clip in pairs])

    def scores(self, model):
        return self.through(lambda x: (model.network.frame_logits(x) / model.spec.temperature).softmax(-1))

    def choices(self, model, names):
        """The most probable of `names`, however unsure the model is."""
        labels = [model.spec.class_names.index(name) for name in names]
        return [names[scores.sum(0)[labels].argmax()] for scores in self.scores(model)]

    def answers(self, model):
        """The action whose segments last longest, as `analyze` would give it."""
        spec, found = model.spec, []
        for scores in self.scores(model):
            seconds = Counter(none=0)
            for segment in find_segments(PersonScores(1, 0.0, spec.rate_hz, scores), spec, Selection()):
                seconds[segment.action] += segment.end_s - segment.start_s
            found.append(seconds.most_common(1)[0][0])
        return found

    def accuracy(self, answers):
        return np.mean([answer == clip.action for answer, clip in zip(answers, self.clips, strict=True)])


def filmed(motion, random):
    return [
        Clip(
            film_clip(clip.xyz, 10.0, Shot.WHOLE, random, frontal=True), clip.label, str(index), clip.subject
        )
        for index, clip in enumerate(motion)
    ]


def taught(given, clips, only):
    return lessons.Lesson(Model.load(given.model), clips, only, lambda _: None)


def gestures(given):
    random, base, results = np.random.default_rng(0), Model.load(given.model), defaultdict(list)
    clips = filmed(read_fitted(given.folder, ["msrc12"]), random)
    teachers = [clip for clip in clips if int(clip.performer) <= LAST_TEACHER]
    tests = Tests(base, [clip for clip in clips if int(clip.performer) > LAST_TEACHER])
    names, tested = sorted({clip.action for clip in clips}), tests.mean_features()
    for _ in range(given.draws):
        own = [[clip for clip in teachers if clip.action == name] for name in names]
        shown = [each[index] for each in own for index in random.permutation(len(each))[:EXAMPLES]]
        means = Tests(base, shown).mean_features().reshape(len(names), EXAMPLES, -1).mean(1)
        nearest = np.linalg.norm(tested[:, None] - means, axis=2).argmin(1)
        results["nearest class mean"].append(tests.accuracy([names[index] for index in nearest]))
        lesson = taught(given, shown, True)
        with patch.object(lessons, "fit_head", lambda head, t, new, _, *steps: by_dmd(head, t, new, *steps)):
            results["ridged DMD"].append(tests.accuracy(tests.choices(lesson.model(), names)))
        model = lesson.model()
        results["DMD and a fit"].append(tests.accuracy(tests.choices(model, names)))
        results["segments, --only"].append(tests.accuracy(tests.answers(model)))
        results["segments, with the built-in actions"].append(
            tests.accuracy(tests.answers(taught(given, shown, False).model()))
        )
    for method, accuracies in results.items():
        print(f"{method}: {np.mean(accuracies):.1%} ± {np.std(accuracies):.1%} of {len(tests.clips)} clips")


def clips(given):
    all_clips, right = [each.clip(10.0) for each in gather_examples(given.folder, Settings()).examples], 0
    for clip in all_clips:
        model = taught(given, [other for other in all_clips if other is not clip], False).model()
        (answer,) = Tests(model, [clip]).answers(model)
        right += answer == clip.action
        print(f"{clip.name}: {answer}")
    print(f"{right} of {len(all_clips)}")


def scale(given):
    random, by_label = np.random.default_rng(0), defaultdict(list)
    for clip in read_fitted(given.folder, ["kinder_gator"]):
        by_label[clip.label].append(replace(clip, xyz=clip.xyz[:150]))
    classes = list(by_label.values())[:50]
    motion = [(own := classes[index % 50])[random.integers(len(own))] for index in range(given.clips)]
    examples, started_s = filmed(motion, random), time.perf_counter()
    lessons.teach_model(Model.load(given.model), examples)
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"{given.clips} clips: {time.perf_counter() - started_s:.0f} s, {peak_mb:.0f} MB")


if __name__ == "__main__":
    measures = {each.__name__: each for each in (gestures, clips, scale)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", type=Path, default=BUILT_IN_MODEL)
    parser.add_argument("--draws", type=int, default=10)
    parser.add_argument("--clips", type=int, default=5000)
    arguments = parser.parse_args()
    measures[arguments.measure](arguments)
