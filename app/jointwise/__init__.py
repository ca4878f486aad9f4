"""Recognise human actions in a webcam or a video, on your own machine.

The names here are the public API. Each is imported when first used, so that `--help` starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jointwise.errors import CancelledError as CancelledError
    from jointwise.errors import JointwiseError as JointwiseError
    from jointwise.labels.result import Result as Result
    from jointwise.pose.landmarks import LANDMARK_NAMES as LANDMARK_NAMES
    from jointwise.pose.landmarks import Pose as Pose
    from jointwise.pose.settings import PoseSettings as PoseSettings
    from jointwise.pose.tracks import Track as Track
    from jointwise.recognition.classifier import Classifier as Classifier
    from jointwise.recognition.live import Actor as Actor
    from jointwise.recognition.live import Moment as Moment
    from jointwise.recognition.segmenter import Selection as Selection
    from jointwise.recognition.segments import Event as Event
    from jointwise.recognition.segments import Segment as Segment
    from jointwise.workflows.analysis import Analysis as Analysis
    from jointwise.workflows.analyze import Analyzer as Analyzer
    from jointwise.workflows.analyze import Progress as Progress
    from jointwise.workflows.analyze import analyze as analyze
    from jointwise.workflows.analyze import load_model as load_model
    from jointwise.workflows.recognizer import Recognizer as Recognizer
    from jointwise.workflows.settings import Settings as Settings
    from jtgraphformer.errors import ModelFileError as ModelFileError
else:
    _HOMES = {
        "jointwise.errors": ["CancelledError", "JointwiseError"],
        "jointwise.labels.result": ["Result"],
        "jointwise.pose.landmarks": ["LANDMARK_NAMES", "Pose"],
        "jointwise.pose.settings": ["PoseSettings"],
        "jointwise.pose.tracks": ["Track"],
        "jointwise.recognition.classifier": ["Classifier"],
        "jointwise.recognition.live": ["Actor", "Moment"],
        "jointwise.recognition.segmenter": ["Selection"],
        "jointwise.recognition.segments": ["Event", "Segment"],
        "jointwise.workflows.analysis": ["Analysis"],
        "jointwise.workflows.analyze": ["Analyzer", "Progress", "analyze", "load_model"],
        "jointwise.workflows.recognizer": ["Recognizer"],
        "jointwise.workflows.settings": ["Settings"],
        "jtgraphformer.errors": ["ModelFileError"],
    }
    __all__ = [name for names in _HOMES.values() for name in names]

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(home), name)
        raise AttributeError(f"module 'jointwise' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
