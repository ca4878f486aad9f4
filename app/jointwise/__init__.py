"""Recognise human actions in a webcam or a video, on your own machine.

The names here are the public API. Each is imported when first used, so that `--help` starts quickly.
"""

lazy from jointwise.errors import CancelledError, JointwiseError
lazy from jointwise.labels.result import Result
lazy from jointwise.pose.landmarks import LANDMARK_NAMES, Pose
lazy from jointwise.pose.settings import PoseSettings
lazy from jointwise.pose.tracks import Track
lazy from jointwise.recognition.classifier import Classifier
lazy from jointwise.recognition.live import Actor, Moment
lazy from jointwise.recognition.segmenter import Selection
lazy from jointwise.recognition.segments import Event, Segment
lazy from jointwise.workflows.analysis import Analysis
lazy from jointwise.workflows.analyze import Analyzer, Progress, analyze, load_model
lazy from jointwise.workflows.recognizer import Recognizer
lazy from jointwise.workflows.settings import Settings
lazy from jtgraphformer.errors import ModelFileError

__all__ = [
    "LANDMARK_NAMES",
    "Actor",
    "Analysis",
    "Analyzer",
    "CancelledError",
    "Classifier",
    "Event",
    "JointwiseError",
    "ModelFileError",
    "Moment",
    "Pose",
    "PoseSettings",
    "Progress",
    "Recognizer",
    "Result",
    "Segment",
    "Selection",
    "Settings",
    "Track",
    "analyze",
    "load_model",
]
