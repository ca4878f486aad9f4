import numpy as np

from jointwise.labels.certainty import certainty
from jointwise.labels.likeness import evidence_weighted, groups_of_alike, moments_of, whitened
from jointwise.recognition.scores import PersonScores


def frames(*runs):
    return np.concatenate([np.tile(probabilities, (count, 1)) for count, probabilities in runs])


def test_rest_does_not_hide_doubt_and_a_change_of_action_is_none():
    rest, first, second, torn = (1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 0.5, 0.5)
    assert certainty(frames((200, rest), (20, torn))) < 0.2
    assert certainty(frames((40, first), (40, second))) > 0.9
    assert certainty(frames((1, rest))) > 0.99


def test_frames_with_evidence_count_for_more():
    features = frames((10, (1.0, 0.0)), (10, (0.0, 1.0)))
    at_rest, acting = evidence_weighted(features, frames((10, (1, 0)), (10, (0, 1))))
    assert acting > 3 * at_rest > 0


def test_moments_cover_a_track_and_a_brief_one_is_one_moment():
    scores = [PersonScores(n, 5.0, 10, frames((count, (1, 0)))) for n, count in ((1, 50), (2, 3))]
    moments = moments_of(scores, [np.ones((50, 4)), np.ones((3, 4))])
    np.testing.assert_allclose(
        moments.spans, [(1, 5, 7), (1, 6, 8), (1, 7, 9), (1, 8, 10), (2, 5, 5.3)], atol=1e-5
    )


def test_groups_hold_alike_vectors_and_each_once():
    kinds = np.arange(60) % 2
    features = np.random.default_rng(0).normal(0, 0.1, (60, 8)) + 5 * np.eye(8)[kinds]
    groups = groups_of_alike(whitened(features), 15)
    assert sorted(index for group in groups for index in group) == list(range(60))
    assert all(len(set(kinds[group])) == 1 for group in groups)
