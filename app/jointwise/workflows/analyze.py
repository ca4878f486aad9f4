"""Analysing recorded videos, one after another."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Self

from jointwise.pose.tracks import Track
from jointwise.recognition.scores import TrackScorer
from jointwise.recognition.settings import Device
from jointwise.video.file import VideoInfo
from jointwise.workflows.analysis import Analysis
from jointwise.workflows.loading import load_classifier, load_classifier_in_background
from jointwise.workflows.poses import PoseFinder, PoseProgress
from jointwise.workflows.settings import Settings
from jtgraphformer.spec import BUILT_IN_MODEL, ModelSpec
lazy from jointwise.recognition.classifier import Classifier


@dataclass(frozen=True)
class Progress:
    """`so_far` scores what has been found up to now. Call it from the callback, and only now and then."""

    done_s: float
    duration_s: float
    so_far: Callable[[], Analysis]


def settings_and_model(
    settings: Settings | None, model: Classifier | str | Path | None
) -> tuple[Settings, Classifier | None]:
    """The API's `model` is a loaded one or a file. A file goes into the settings."""
    settings = settings or Settings()
    return (
        (replace(settings, model=Path(model)), None) if isinstance(model, str | Path) else (settings, model)
    )


class Analyzer:
    """Keeps the networks loaded between videos. It serves one thread at a time; close it when done.

    `model`, loaded or as a path, takes the place of the one that `settings` names.
    """

    def __init__(
        self, settings: Settings | None = None, *, model: Classifier | str | Path | None = None
    ) -> None:
        self.settings, model = settings_and_model(settings, model)
        self.spec = model.spec if model else ModelSpec.read(self.settings.model or BUILT_IN_MODEL)
        self._poses = PoseFinder(self.settings)
        self._classifier: Future[Classifier] = (
            Future() if model else load_classifier_in_background(self.settings)
        )
        if model:
            self._classifier.set_result(model)

    def analyze(self, path: str | Path, on_progress: Callable[[Progress], None] | None = None) -> Analysis:
        """`on_progress` may raise, `CancelledError` for one, to stop the work."""
        scorer = cache(lambda: TrackScorer(self._classifier.result()))

        def analysis(video: VideoInfo, tracks: list[Track]) -> Analysis:
            return Analysis(video, tracks, scorer().score(tracks), self.spec)

        def report(poses: PoseProgress) -> None:
            if self._classifier.done():
                self._classifier.result()  # A bad device or model should not wait for the video's end.
            if on_progress:
                duration_s = max(poses.video.duration_s, poses.done_s)
                on_progress(Progress(poses.done_s, duration_s, lambda: analysis(poses.video, poses.tracks())))

        found = self._poses.find(Path(path), report)
        return analysis(found.video, found.tracks)

    def close(self) -> None:
        self._poses.close()
        wait([self._classifier])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def analyze(
    path: str | Path, settings: Settings | None = None, *, model: Classifier | str | Path | None = None
) -> Analysis:
    """Find the people and their actions in one video. For several, an `Analyzer` is quicker."""
    with Analyzer(settings, model=model) as analyzer:
        return analyzer.analyze(path)


def load_model(path: str | Path | None = None, device: str = "auto") -> Classifier:
    """A taught or trained model, or the built-in one. `device` is "auto", "cpu", "cuda" or "mps"."""
    return load_classifier(Settings(None if path is None else Path(path), Device(device)))
