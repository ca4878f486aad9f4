"""What the labelling window saves, and how fast it is.

    python benchmarks/labelling.py order MOTION_FOLDER    labels that "Next" saves against a random order
    python benchmarks/labelling.py window VIDEO_FOLDER    a list of 10,000 videos, and the next clip's delay

`order` films MSRC-12 with the virtual camera. The clips of two performers in three are the folder; they are
labelled in rounds with training between, and each round's model is tested on the other performers.
`window` needs a display, which `xvfb-run` gives. It links the folder's videos again and again under new
names, and the model analyses them in the background while the delays are taken.
"""

import argparse
import os
import shutil
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from PyQt6.QtCore import QEventLoop, QTimer

from jointwise.gui.application import start_application
from jointwise.gui.label.desk import View
from jointwise.gui.window import MainWindow
from jointwise.labels.certainty import action_shares, certainty, most_instructive
from jointwise.labels.label import State, Video
from jointwise.labels.store import LabelStore
from jointwise.pose.networks import NETWORKS_VARIABLE, fetch_networks, named_location, networks_folder
from jointwise.recognition.classifier import Classifier
from jointwise.video.discovery import find_videos
from jointwise.workflows.labelling.importing import label_from_folder_names
from jointwise.workflows.loading import load_for_training
from jointwise.workflows.settings import Settings
from jtgraphformer.teaching.lesson import Lesson
from jtgraphformer.training.camera import Shot
from jtgraphformer.training.captured import read_fitted
from jtgraphformer.training.clips import Clip
from jtgraphformer.training.filming import film_clip
from jtgraphformer.windows import over_sequences

ROUND_LABELS = 24
PRESSES = 60


def guesses_and_certainties(classifier, clips):
    sequences, names = [clip.joints for clip in clips], classifier.spec.class_names[1:]
    scores = over_sequences(classifier.probabilities, sequences, classifier.spec.window_frames)
    return [names[action_shares(own)[1:].argmax()] for own in scores], list(map(certainty, scores))


def after_a_round(labelled, guesses, certainties):
    """The indices of the labelled clips, once "Next" has led to a round of new ones."""
    blank = Video(0, "", State.UNSEEN, (), "", 0.0, "", None, 1, None, "", "")
    folder = [replace(blank, id=i, guess=guess, certainty=certainties[i]) for i, guess in enumerate(guesses)]
    for _ in range(ROUND_LABELS):
        seen = set(labelled)
        labelled = [*labelled, most_instructive((v for v in folder if v.id not in seen), folder, seen).id]
    return labelled


def learning_curve(folder, tests, rounds, by_next, scratch):
    """`folder` is in a random order. The first round is chosen by the built-in model."""
    classifier, labelled, curve = Classifier(), [], []
    for _ in range(rounds):
        if by_next:
            labelled = after_a_round(labelled, *guesses_and_certainties(classifier, folder))
        else:
            labelled = range(len(labelled) + ROUND_LABELS)
        lesson = Lesson(load_for_training(Settings()), [folder[i] for i in labelled], True, lambda _: None)
        lesson.model().save(scratch / "model")
        classifier = Classifier(scratch / "model")
        guesses, _ = guesses_and_certainties(classifier, tests)
        curve.append(np.mean([guess == clip.action for guess, clip in zip(guesses, tests, strict=True)]))
    return curve


def measure_order(arguments, scratch):
    motion, rate_hz = read_fitted(arguments.folder, ["msrc12"]), Classifier().spec.rate_hz
    curves = {False: [], True: []}
    for seed in range(arguments.runs):
        random = np.random.default_rng(seed)
        testers = set(random.permutation(sorted({clip.performer for clip in motion}))[::3])
        folder, tests = [], []
        for index in random.permutation(len(motion))[: arguments.clips]:
            clip = motion[index]
            joints = film_clip(clip.xyz, rate_hz, Shot.WHOLE, random, frontal=True)
            (tests if clip.performer in testers else folder).append(Clip(joints, clip.label, str(index)))
        for order, own in curves.items():
            own.append(learning_curve(folder, tests, arguments.rounds, order, scratch))
    labels = ROUND_LABELS * np.arange(1, arguments.rounds + 1)
    print(f"Accuracy on unseen performers, mean ± deviation of {arguments.runs} runs\nlabels  random  Next")
    for count, *runs in zip(labels, *(np.transpose(own) for own in curves.values()), strict=True):
        print(f"{count:6}", *(f" {own.mean():.1%} ± {own.std():.1%}" for own in runs))
    at_random, by_next = (np.maximum.accumulate(np.mean(own, axis=0)) for own in curves.values())
    for count, goal in zip(labels[1:], at_random[1:], strict=True):
        needed = labels[by_next >= goal]
        print(
            f"{goal:.1%} takes {count} labels at random, and {needed[0] if len(needed) else 'more'} by Next"
        )


def until(condition):
    loop, timer = QEventLoop(), QTimer()
    timer.timeout.connect(lambda: condition() and loop.quit())
    timer.start(1)
    loop.exec()


def timed_ms(act, done=lambda: True):
    start = time.perf_counter()
    act()
    until(done)
    return 1000 * (time.perf_counter() - start)


def linked_folder(videos, count, scratch):
    originals = [shutil.copy(path, scratch / f"{n}{path.suffix}") for n, path in enumerate(videos)]
    for index in range(count):
        original = originals[index % len(originals)]
        path = scratch / "videos" / f"set {index % 10}" / f"{index:05}{original.suffix}"
        path.parent.mkdir(parents=True, exist_ok=True)
        os.link(original, path)
    return scratch / "videos"


def measure_window(arguments, scratch):
    if not named_location():
        fetch_networks()
        os.environ[NETWORKS_VARIABLE] = str(networks_folder())
    os.environ.update(JOINTWISE_CACHE=str(scratch / "cache"), JOINTWISE_DATA=str(scratch / "data"))
    folder = linked_folder(find_videos(arguments.folder), arguments.videos, scratch)
    application, window = start_application(), MainWindow(Settings())
    window.show()
    workspace = window.label

    def open_ms():
        before = workspace.desk
        return timed_ms(
            lambda: window.open_path(folder),
            lambda: workspace.desk not in (None, before) and workspace.desk.clip.player.stage.frame,
        )

    print(f"{arguments.videos:,} videos\nopen for the first time: {open_ms():.0f} ms")
    with LabelStore(folder) as store:
        label_from_folder_names(store, store.videos()[::2])
    print(f"open with half of them labelled: {open_ms():.0f} ms")
    desk, painted = workspace.desk, []
    until(lambda: any(video.model for video in desk.listing.shown))
    stage = desk.clip.player.stage
    stage.painted.connect(lambda: stage.frame and painted.append(desk.current.id))

    def clip_ms(act):
        painted.clear()
        delay_ms = timed_ms(act, lambda: desk.current.id in painted)
        rested_at = time.perf_counter() + 0.2
        until(lambda: time.perf_counter() > rested_at)
        return delay_ms

    def filter_ms(index):
        return timed_ms(lambda: desk.videos.filter.setCurrentIndex(index % 2))

    for name, delays_ms in {
        "Next, to the first picture": [clip_ms(desk.next) for _ in range(PRESSES)],
        "a label, to the next picture": [clip_ms(lambda: desk.clip.apply("wave")) for _ in range(PRESSES)],
        "another filter": [filter_ms(index) for index in range(1, 21)],
        "a search": [
            timed_ms(lambda text=text: desk.videos.search.setText(text)) for text in ["07", ""] * 10
        ],
        "the grid": [timed_ms(lambda: desk.switch(View.SUGGESTION)) for _ in range(5)],
    }.items():
        print(f"{name}: median {np.median(delays_ms):.0f} ms, slowest {max(delays_ms):.0f} ms")
    window.close()
    application.quit()


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=["order", "window"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--clips", type=int, help="of MSRC-12; all by default")
    parser.add_argument("--videos", type=int, default=10_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        {"order": measure_order, "window": measure_window}[arguments.part](arguments, Path(scratch))


if __name__ == "__main__":
    main()
