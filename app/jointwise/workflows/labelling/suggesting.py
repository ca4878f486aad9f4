"""What the model proposes for each video of a folder."""

import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np

from jointwise.labels.certainty import action_shares, certainty
from jointwise.labels.findings import Findings
from jointwise.labels.label import OPEN_STATES, Label, State, Video
from jointwise.labels.likeness import moments_of
from jointwise.labels.places import Trail, main_person
from jointwise.labels.sheet import MODEL
from jointwise.labels.store import LabelStore
from jointwise.pose.cache import content_digest, settings_digest
from jointwise.recognition.joints import track_joints
from jointwise.recognition.scores import TrackScorer
from jointwise.recognition.segmenter import Selection
from jointwise.video.container import VideoError
from jointwise.workflows.analysis import Analysis
from jointwise.workflows.loading import load_classifier
from jointwise.workflows.poses import PoseFinder
from jointwise.workflows.settings import Settings
from jtgraphformer.spec import BUILT_IN_MODEL
lazy from jointwise.workflows.labelling.features import frame_features

MODEL_NAME = "jointwise-model.safetensors"
# Rejecting takes one key and marking a missed span takes three, so more is proposed than `analyze` would.
_SELECTION = Selection(sensitivity=0.7)


def folder_settings(folder: Path, settings: Settings) -> Settings:
    """With the model that was trained from the folder's labels, once there is one."""
    return replace(settings, model=folder / MODEL_NAME) if (folder / MODEL_NAME).is_file() else settings


def findings_of(analysis: Analysis, features: list[np.ndarray]) -> Findings:
    trails = {track.person: Trail.of(track) for track in analysis.tracks}
    suggestions = [
        Label(s.action, s.start_s, s.end_s, trails[s.person].place(s.start_s, s.end_s), MODEL, s.confidence)
        for s in analysis.segments(_SELECTION)
    ]
    guess, sure, main = "", None, main_person(list(trails.values()))
    for scores in analysis.scores:
        if scores.person == main:
            guess = analysis.spec.actions[action_shares(scores.probabilities)[1:].argmax()].name
            sure = certainty(scores.probabilities)
    moments = moments_of(analysis.scores, features)
    return Findings(analysis.video, list(trails.values()), suggestions, moments, guess, sure)


class Suggester:
    """Analyses the videos that this model has not seen. `run` belongs on a thread of its own."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self._folder, self._settings = folder, folder_settings(folder, settings)
        self._wanted: Video | None = None
        self._lock = threading.Lock()

    def prefer(self, video: Video) -> None:
        """The video on show goes first. Any thread may call this."""
        with self._lock:
            self._wanted = video

    def run(self, report: Callable[[tuple[int, int]], None]) -> None:
        """`report` gets the videos done and their total. It is called often, and may raise to stop."""
        settings = self._settings
        with LabelStore(self._folder) as store, closing(PoseFinder(settings)) as poses:
            model_file = settings.model or BUILT_IN_MODEL
            model = f"{content_digest(model_file)[:16]}-{settings_digest(settings.pose)}"
            videos = [video for video in store.videos() if video.state != State.MISSING]
            # A file that could not be read may have been on its way, so it is tried again.
            stale = [video for video in videos if video.model != model or video.problem]
            waiting = {video.id: video for video in sorted(stale, key=lambda v: v.state not in OPEN_STATES)}
            if not waiting:
                return
            report((len(videos) - len(waiting), len(videos)))
            classifier = load_classifier(settings)

            while waiting:
                progress = (len(videos) - len(waiting), len(videos))
                report(progress)
                video = waiting.pop(self._next(waiting))
                try:
                    found = poses.find(self._folder / video.name, lambda _, at=progress: report(at))  # type: ignore[misc]
                except (VideoError, OSError) as error:
                    store.put_problem(video.id, model, str(error))
                    continue
                scores = TrackScorer(classifier).score(found.tracks)
                joints = [track_joints(track, classifier.spec.rate_hz) for track in found.tracks]
                analysis = Analysis(found.video, found.tracks, scores, classifier.spec)
                store.put_findings(video.id, model, findings_of(analysis, frame_features(classifier, joints)))

    def _next(self, waiting: dict[int, Video]) -> int:
        with self._lock:
            wanted = self._wanted
        return wanted.id if wanted and wanted.id in waiting else next(iter(waiting))
