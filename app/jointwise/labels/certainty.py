"""How sure the model is about a person, which decides what is worth a person's time next."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

_SMOOTHING_FRAMES = 9


def certainty(probabilities: np.ndarray) -> float:
    """From [frames, classes] to 0..1: the lead of the best class over the second.

    Frames count by the chance that anything happens in them, so that rest around an action does not
    make it look certain, and a change from one clear action to another does not make it look doubtful.
    """
    smooth = _smoothed(probabilities)
    second, best = np.partition(smooth, -2, axis=1)[:, -2:].T
    return float(np.average(best - second, weights=_activity(smooth)))


def coverage(guesses: Iterable[str], guesses_seen: Iterable[str]) -> dict[str, float]:
    """For each likeliest action, the share of its clips that a person has been shown.

    The least sure clips of a folder are mostly of a few actions, and a model learns little from those alone.
    So the least covered action goes first, and certainty decides within it.
    """
    seen = Counter(guesses_seen)
    return {guess: seen[guess] / count for guess, count in Counter(guesses).items()}


def action_shares(probabilities: np.ndarray) -> np.ndarray:
    """[classes]: the mean probabilities, with frames counted in the same way."""
    return np.average(probabilities, axis=0, weights=_activity(probabilities))


def _activity(probabilities: np.ndarray) -> np.ndarray:
    return probabilities[:, 1:].sum(1) + 1e-6


def _smoothed(probabilities: np.ndarray) -> np.ndarray:
    padded = np.pad(probabilities, ((_SMOOTHING_FRAMES // 2,) * 2, (0, 0)), mode="edge")
    return np.lib.stride_tricks.sliding_window_view(padded, _SMOOTHING_FRAMES, axis=0).mean(2)
