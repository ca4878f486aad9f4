"""What a model made of one video."""

from dataclasses import dataclass

import numpy as np

from jointwise.labels.label import Label
from jointwise.labels.places import Trail
from jointwise.video.file import VideoInfo


@dataclass(frozen=True, eq=False)
class Moments:
    """Short spans to compare. `spans` is [n, 3]: person, start and end. `features` is [n, channels]."""

    spans: np.ndarray
    features: np.ndarray


@dataclass(frozen=True)
class Findings:
    """`guess` is the likeliest action, and `certainty` is None where nobody was found."""

    info: VideoInfo
    trails: list[Trail]
    suggestions: list[Label]
    moments: Moments
    guess: str
    certainty: float | None
