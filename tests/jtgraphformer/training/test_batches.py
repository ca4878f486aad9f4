import numpy as np
import pytest

from jtgraphformer.skeletons import ANKLES, KNEES, SHOULDERS
from jtgraphformer.training.bank import Bank
from jtgraphformer.training.batches import filmed_windows
from jtgraphformer.training.camera import Shot
from jtgraphformer.training.captured import TRAINING_SETS
from jtgraphformer.training.recipes import split_by_performer
from jtgraphformer.training.synthetic.catalogue import synthetic_takes
from jtgraphformer.training.takes import Take
from jtgraphformer.training.vocabulary import LABELS


@pytest.fixture(scope="module")
def bank():
    takes = synthetic_takes(np.random.default_rng(0), 3)
    return Bank(takes, 3, sorted({take.kind for take in takes}))


def filmed(bank, shot, seed=0):
    return filmed_windows(bank, 400, 32, np.random.default_rng(seed), shot)


def test_the_seed_decides_the_windows(bank):
    first, again, other = (filmed(bank, None, seed).points for seed in (1, 1, 2))
    assert np.isfinite(first).all()
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_desk_shot_shows_shoulders_and_no_legs_and_teaches_no_leg_action(bank):
    whole, desk = filmed(bank, Shot.WHOLE), filmed(bank, Shot.DESK)
    assert whole.points[whole.present][:, KNEES, 2].mean() > 0.7
    assert desk.points[desk.present][:, SHOULDERS, 2].mean() > 0.8
    assert desk.points[desk.present][:, ANKLES, 2].mean() < 0.1
    assert np.mean(desk.labels == LABELS["lunge"]) < 0.2 * np.mean(whole.labels == LABELS["lunge"])
    assert (desk.labels == LABELS["wave"]).any()


def test_the_test_sets_are_not_trained_on():
    assert not {"utkinect", "msrc12"} & set(TRAINING_SETS)


def test_nobody_is_on_both_sides_of_a_split_and_every_action_is_trained():
    def take(kind, performer):
        return Take(np.zeros((1, 13, 3)), np.ones(1, int), np.ones(1, bool), kind, performer)

    takes = [take(kind, f"p{n}") for kind in "ab" for n in range(12)] + [take("rare", "p0")]
    training, left_out = split_by_performer(takes)
    assert not {each.performer for each in training} & {each.performer for each in left_out}
    assert {each.kind for each in training} == {"a", "b", "rare"}
    assert len(left_out) == 4
