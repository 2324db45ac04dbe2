"""What a map remembers of its training."""

from dataclasses import dataclass

import numpy as np

from course_utils.kernels.arguments import Array

MAX_NUMBERS = 8_000_000  # 64 MB


@dataclass(frozen=True, eq=False)
class History:
    """S snapshots of training: the start, then the end of each epoch.

    Past 64 MB, evenly spaced epochs are kept. The first and the last are always among them.
    """

    epoch: Array  # (S,) how many epochs had been run
    sigma: Array  # (S,) as used in that epoch; the start has the first epoch's
    learning_rate: Array  # (S,) likewise; the batch rule makes no use of it
    weights: Array  # (S, rows, columns, N), in the units of X

    def __len__(self) -> int:
        return len(self.epoch)


class Recorder:
    """Fills a `History` as training goes. The schedules hold one value per epoch, from epoch 0."""

    def __init__(self, shape: tuple[int, ...], sigmas: Array, learning_rates: Array) -> None:
        room = min(max(MAX_NUMBERS // int(np.prod(shape)), 2), len(sigmas))
        self._epochs = np.linspace(0, len(sigmas) - 1, room).round().astype(int)
        self._fields = [
            self._epochs,
            sigmas[self._epochs],
            learning_rates[self._epochs],
            np.moveaxis(np.empty((room, shape[-1], *shape[:-1])), 1, -1),  # as the rules store them
        ]
        self._count = 0

    def record(self, epoch: int, weights: Array) -> History:
        """Keep these weights if their epoch is due, and return the history so far."""
        if epoch == self._epochs[self._count]:
            self._fields[-1][self._count] = weights
            self._count += 1
        return History(*(field[: self._count] for field in self._fields))
