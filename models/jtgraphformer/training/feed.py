"""Batches for each step, made beside the training when that runs on a GPU."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from torch.utils.data import DataLoader, Dataset

from jtgraphformer.training.bank import Windows

Draw = Callable[[int, np.random.Generator], Windows]
# Windows are much cheaper to make in bulk.
_WINDOWS_AT_ONCE = 768


@dataclass(frozen=True)
class _Lots(Dataset[Windows]):
    draw: Draw
    count: int
    seed: list[int]

    def __getitem__(self, index: int) -> Windows:
        return self.draw(self.count, np.random.default_rng([*self.seed, index]))


class Feed:
    """A step's batch depends only on the seed and the step, whatever the number of `workers` processes."""

    def __init__(self, draw: Draw, batch: int, steps: int, seed: list[int], workers: int) -> None:
        self._batch, self._steps, self._workers = batch, steps, workers
        self._steps_a_lot = max(_WINDOWS_AT_ONCE // batch, 1)
        self._lots = _Lots(draw, batch * self._steps_a_lot, seed)

    def batches(self, first_step: int) -> Iterator[Windows]:
        first_lot, done = divmod(first_step, self._steps_a_lot)
        lots = range(first_lot, -(-self._steps // self._steps_a_lot))
        for lot in DataLoader(self._lots, batch_size=None, sampler=lots, num_workers=self._workers):
            for place in range(done, self._steps_a_lot):
                yield lot[place * self._batch : (place + 1) * self._batch]
            done = 0
