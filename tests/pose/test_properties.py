import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jointwise.pose.identities import FORGET_AFTER_S, Identities
from jointwise.pose.landmarks import Pose
from jointwise.pose.tracks import MAX_GAP_S, Track
from jointwise.video.frame import Frame

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
gaps_s = st.lists(st.floats(0.001, 0.5) | st.floats(0.6, 3), max_size=30)
seeds = st.integers(0, 2**32)
GREY = np.full((90, 160, 3), 128, np.uint8)


def moving_evenly(times_s):
    landmarks = np.ones((len(times_s), 33, 4), np.float32)
    landmarks[..., :3] = 0.01 * times_s[:, None, None] * np.arange(1, 34)[:, None]
    return landmarks


@seeded
@given(gaps_s, seeds)
def test_resampling_at_a_tracks_own_times_changes_nothing(gaps_s, seed):
    times_s = np.cumsum([1.0, *gaps_s])
    landmarks = np.random.default_rng(seed).random((len(times_s), 33, 4), np.float32)
    assert np.allclose(Track(1, times_s, landmarks).resample(times_s), landmarks, atol=1e-6)


@seeded
@given(gaps_s, seeds, st.sampled_from([0.25, 1, 2]))
def test_short_gaps_are_bridged_exactly_and_long_ones_are_unseen(gaps_s, seed, time_scale):
    real_s = np.cumsum([1.0, *gaps_s])
    asked_s = np.random.default_rng(seed).uniform(0, real_s[-1] + 1, 200)
    found = Track(1, real_s / time_scale, moving_evenly(real_s), time_scale).resample(asked_s / time_scale)
    edges_s = np.array([-np.inf, *real_s, np.inf])
    bridged = np.diff(edges_s)[np.searchsorted(real_s, asked_s)] < MAX_GAP_S
    far = np.abs(asked_s[:, None] - real_s).min(1) > 0.11
    assert np.isfinite(found).all()
    assert np.allclose(found[bridged], moving_evenly(asked_s[bridged]), atol=1e-4)
    assert not found[far & ~bridged, :, 3].any()


def standing_at(x, y=0.5, size=0.15):
    landmarks = np.tile(np.array([x, y, 0, 1], np.float32), (33, 1))
    corners = np.array([[1, -2], [-1, -2], [1, 2], [-1, 2], [1, 5], [-1, 5]]) * size / 4
    landmarks[[11, 12, 23, 24, 25, 26], :2] += corners
    return Pose(landmarks)


@seeded
@given(
    st.lists(
        st.lists(st.tuples(st.floats(-1, 3), st.floats(-1, 2), st.floats(0, 2)), max_size=6), max_size=12
    )
)
def test_whatever_is_found_each_pose_gets_an_id_of_its_own(frames):
    identities, known = Identities(), set()
    for index, places in enumerate(frames):
        people = identities.assign(Frame(index / 10, GREY), [standing_at(*place) for place in places])
        ids = [person.id for person in people]
        known |= set(ids)
        assert ids == sorted(set(ids))
        assert len(ids) == len(places)
        assert known == set(range(1, len(known) + 1))
        assert all(np.isfinite(person.pose.landmarks).all() for person in people)


@seeded
@given(st.integers(1, 4), st.sampled_from([5, 10, 30]), seeds)
def test_people_apart_keep_their_ids_through_jitter_misses_and_any_order(count, rate_hz, seed):
    random, identities = np.random.default_rng(seed), Identities()
    homes, ids = 0.25 + 0.4 * np.arange(count), {}
    for index in range(40):
        found = [home for home in random.permutation(homes) if index % 4 == 0 or random.random() > 0.3]
        poses = [standing_at(home + random.uniform(-0.01, 0.01)) for home in found]
        for person in identities.assign(Frame(index / rate_hz, GREY), poses):
            assert (
                ids.setdefault(np.abs(homes - person.pose.torso_centre[0]).argmin(), person.id) == person.id
            )
    assert sorted(ids.values()) == list(range(1, count + 1))


@seeded
@given(st.floats(0.2, 0.8), st.floats(0.2, 0.8), st.sampled_from([10, 30]), seeds)
def test_two_dressed_alike_keep_their_ids_through_a_crossing(speed, other_speed, rate_hz, seed):
    random, identities = np.random.default_rng(seed), Identities()
    for time_s in np.arange(-1, 1, 1 / rate_hz) + random.random() / rate_hz:
        poses = [standing_at(0.9 + speed * time_s), standing_at(0.9 - other_speed * time_s)]
        hidden = abs(time_s) * (speed + other_speed) < 0.06
        people = identities.assign(Frame(time_s + 1, GREY), poses[:1] if hidden else poses)
    assert [(person.id, person.pose.torso_centre[0] > 0.9) for person in people] == [(1, True), (2, False)]


@pytest.mark.parametrize(("away_s", "id_"), [(1.0, 1), (FORGET_AFTER_S + 0.1, 2)])
def test_an_id_outlasts_a_second_of_hiding_but_not_a_long_absence(away_s, id_):
    identities = Identities()
    identities.assign(Frame(0, GREY), [standing_at(0.5)])
    assert identities.assign(Frame(away_s, GREY), [standing_at(0.5)])[0].id == id_
