"""Training a map a little at a time, so that a figure can show pictures meanwhile."""

import time
from collections.abc import Iterator

from course_utils.kernels import som
from course_utils.kernels.arguments import Array

_SECONDS_PER_PICTURE = 0.006


class Retraining:
    """A map that is trained as far as has been asked for. Abandoned work is taken up again."""

    def __init__(self, lattice: som.SelfOrganizingMap, X: Array) -> None:
        self.lattice, self._epochs = lattice, lattice.train(X)

    def pauses(self, epoch: int) -> Iterator[som.SelfOrganizingMap]:
        """Train until `at(epoch)` is ready, and yield the map whenever a picture is due."""
        since = time.perf_counter()
        while self.lattice.history_.epoch[-1] < epoch:
            if time.perf_counter() - since > _SECONDS_PER_PICTURE:
                yield self.lattice
                since = time.perf_counter()
            next(self._epochs)

    def at(self, epoch: int) -> som.SelfOrganizingMap:
        """The map after `epoch` epochs, or after the next that its history has room for."""
        for _ in self.pauses(epoch):
            pass
        return self.lattice.snapshot(int(self.lattice.history_.epoch.searchsorted(epoch)))
