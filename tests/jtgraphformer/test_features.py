import numpy as np
import torch

from jtgraphformer.features import window_features
from jtgraphformer.skeletons import ANKLES, KNEES
from jtgraphformer.windows import over_sequences, windows_ending_at


def some_window():
    window = torch.rand(1, 8, 13, 3, generator=torch.Generator().manual_seed(0))
    window[..., 2] = 1
    return window


def test_features_depend_on_neither_place_nor_size():
    moved = some_window() * torch.tensor([300, 300, 1]) + torch.tensor([50, -20, 0])
    torch.testing.assert_close(window_features(moved), window_features(some_window()), atol=1e-4, rtol=0)


def test_where_hidden_legs_are_invented_makes_no_difference():
    window = some_window()
    window[:, :, KNEES + ANKLES, 2] = 0
    invented = window.clone()
    invented[:, :, KNEES + ANKLES, :2] += 5
    assert torch.equal(window_features(window), window_features(invented))


def test_an_empty_window_gives_zeros():
    assert not window_features(torch.zeros(1, 8, 13, 3)).any()


def test_frames_before_the_first_are_unseen():
    assert windows_ending_at(np.arange(1, 6), np.array([2, 5]), 4).tolist() == [[0, 0, 1, 2], [2, 3, 4, 5]]


def test_answers_come_back_on_their_own_frames_at_any_length():
    sequences = [np.arange(length, dtype=np.float32)[:, None] for length in (1, 7, 8, 9, 2000)]
    for given, answered in zip(sequences, over_sequences(lambda w: w, sequences, 8), strict=True):
        assert np.allclose(given, answered)
