"""Which spans look alike to the network."""

import warnings

import numpy as np
lazy from scipy.cluster.vq import kmeans2

from jointwise.labels.findings import Moments
from jointwise.recognition.scores import PersonScores

MOMENT_S = 2.0
# An action that the model has never been taught gives no evidence, and must still be found.
_WEIGHT_WITHOUT_EVIDENCE = 0.25
_SHRINKAGE = 0.5
_PUSH_OF_MISMATCHES = 0.5


def evidence_weighted(features: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """[frames, channels] -> [channels]. A frame counts by the evidence that something happens in it."""
    return np.average(features, axis=0, weights=_WEIGHT_WITHOUT_EVIDENCE + probabilities[:, 1:].sum(1))


def moments_of(scores: list[PersonScores], features: list[np.ndarray]) -> Moments:
    """Half-overlapping spans of each person, or one where they are seen briefly."""
    spans, vectors = [], []
    for person, own in zip(scores, features, strict=True):
        length = max(round(MOMENT_S * person.rate_hz), 1)
        if len(own) <= 1.5 * length:
            length = len(own)
        starts = np.linspace(0, len(own) - length, round(2 * (len(own) - length) / length) + 1).round()
        for first in starts.astype(int):
            start_s = person.start_s + first / person.rate_hz
            spans.append((person.person, start_s, start_s + length / person.rate_hz))
            vectors.append(
                evidence_weighted(own[first : first + length], person.probabilities[first : first + length])
            )
    return Moments(np.array(spans, np.float32).reshape(-1, 3), np.array(vectors, np.float32))


def whitened(features: np.ndarray) -> np.ndarray:
    """Unit vectors in which what all of the folder shares, such as the camera's angle, counts for less."""
    centred = features.astype(np.float32) - features.mean(0, dtype=np.float32)
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    return _unit(centred @ (axes / np.sqrt(variances.clip(0) + _SHRINKAGE * variances.mean() + 1e-9)))


def likeness(vectors: np.ndarray, matches: list[np.ndarray], mismatches: list[np.ndarray]) -> np.ndarray:
    """Each whitened vector's cosine to a query that moves toward the matches and away from the rest."""
    query = np.mean(matches, axis=0)
    if mismatches:
        query = query - _PUSH_OF_MISMATCHES * np.mean(mismatches, axis=0)
    return vectors @ _unit(query)


def groups_of_alike(vectors: np.ndarray, size: int) -> list[list[int]]:
    """Indices in groups of about `size`: the tightest group first, and in each the most typical first."""
    count = -(-len(vectors) // size)
    if count < 2:
        return [list(range(len(vectors)))] if count else []
    seeds = vectors[np.random.default_rng(0).choice(len(vectors), count, replace=False)]
    with warnings.catch_warnings(action="ignore"):  # It warns of an empty group, which is dropped below.
        centres, own = kmeans2(vectors, seeds, iter=20, minit="matrix")
    distances = np.linalg.norm(vectors - centres[own], axis=1)
    groups = [np.flatnonzero(own == group) for group in np.unique(own)]
    groups.sort(
        key=lambda group: distances[group].sum() / max(len(group) - 2, 0.01) if len(group) > 2 else np.inf
    )
    return [group[distances[group].argsort()].tolist() for group in groups]


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
