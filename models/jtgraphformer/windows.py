"""Cutting a sequence of any length into windows, and joining their answers again."""

from collections.abc import Callable

import numpy as np

_WINDOWS_AT_ONCE = 256


def windows_ending_at(joints: np.ndarray, ends: np.ndarray, length: int) -> np.ndarray:
    """[len(ends), length, ...]. `ends` are exclusive. Frames before the first are unseen."""
    frames = ends[:, None] + np.arange(-length, 0)
    windows = joints[frames.clip(0)]
    windows[frames < 0] = 0
    return windows


def hop_frames(length: int) -> int:
    return max(length // 2, 1)


def over_sequences(
    answer: Callable[[np.ndarray], np.ndarray], sequences: list[np.ndarray], length: int
) -> list[np.ndarray]:
    """For each sequence [frames, ...], the per-frame output of `answer`, blended over its windows.

    A window counts most at its middle, where it sees both what came before and what follows.
    """
    ends = [np.array([*range(length, len(joints), hop_frames(length)), len(joints)]) for joints in sequences]
    places = [(index, end) for index, own in enumerate(ends) for end in own.tolist()]
    taper = np.minimum(np.arange(1, length + 1), np.arange(length, 0, -1)).astype(np.float32)[:, None]
    totals: dict[int, np.ndarray] = {}
    weights = [np.zeros((len(joints), 1), np.float32) for joints in sequences]
    for first in range(0, len(places), _WINDOWS_AT_ONCE):
        batch = places[first : first + _WINDOWS_AT_ONCE]
        windows = [windows_ending_at(sequences[index], np.array([end]), length) for index, end in batch]
        for (index, end), output in zip(batch, answer(np.concatenate(windows)), strict=True):
            if index not in totals:
                totals[index] = np.zeros((len(sequences[index]), output.shape[1]), np.float32)
            real = min(end, length)
            totals[index][end - real : end] += (output * taper)[-real:]
            weights[index][end - real : end] += taper[-real:]
    return [totals[index] / weight for index, weight in enumerate(weights)]
