"""How sure the model is about a person, which decides what is worth a person's time next."""

from collections import Counter
from collections.abc import Collection, Iterable

import numpy as np

from jointwise.labels.label import Video

_SMOOTHING_FRAMES = 9


def certainty(probabilities: np.ndarray) -> float:
    """From [frames, classes] to 0..1: the lead of the best class over the second.

    Frames count by the chance that anything happens in them, so that rest around an action does not
    make it look certain, and a change from one clear action to another does not make it look doubtful.
    """
    smooth = _smoothed(probabilities)
    second, best = np.partition(smooth, -2, axis=1)[:, -2:].T
    return float(np.average(best - second, weights=_activity(smooth)))


def most_instructive(waiting: Iterable[Video], folder: Collection[Video], seen: set[int]) -> Video | None:
    """The video to label next. `seen` has the ids of those that a person has been shown.

    The least sure clips of a folder are mostly of a few actions, and a model learns little from those alone.
    So the action with the least share seen goes first, and certainty decides within it. A label teaches
    nothing where nobody is found, so those come last.
    """
    counts = Counter(video.guess for video in folder)
    counts_seen = Counter(video.guess for video in folder if video.id in seen)

    def turn(video: Video) -> tuple[bool, bool, float, float]:
        covered = counts_seen[video.guess] / counts[video.guess]
        return video.people == 0, video.certainty is None, covered, video.certainty or 0.0

    return min(waiting, key=turn, default=None)


def action_shares(probabilities: np.ndarray) -> np.ndarray:
    """[classes]: the mean probabilities, with frames counted in the same way."""
    return np.average(probabilities, axis=0, weights=_activity(probabilities))


def _activity(probabilities: np.ndarray) -> np.ndarray:
    return probabilities[:, 1:].sum(1) + 1e-6


def _smoothed(probabilities: np.ndarray) -> np.ndarray:
    padded = np.pad(probabilities, ((_SMOOTHING_FRAMES // 2,) * 2, (0, 0)), mode="edge")
    return np.lib.stride_tricks.sliding_window_view(padded, _SMOOTHING_FRAMES, axis=0).mean(2)
