import numpy as np

from jtgraphformer.training.feed import Feed


def numbers(count, random):
    return random.random(count).tolist()


def test_a_step_has_the_same_batch_when_resumed_and_with_workers():
    whole = list(Feed(numbers, 256, 9, [1], 0).batches(0))
    assert len(np.unique(whole)) == 9 * 256
    assert list(Feed(numbers, 256, 9, [1], 0).batches(4)) == whole[4:]
    assert list(Feed(numbers, 256, 9, [1], 1).batches(4)) == whole[4:]
