"""A table made ready for a live map: sampled, its classes named, and a lattice chosen."""

import numpy as np

from course_utils.datasets import Table
from course_utils.figures.common_tables import points_of, sample_rows
from course_utils.figures.som_retraining import Retraining
from course_utils.kernels import som
from course_utils.kernels.arguments import Array
from course_utils.kernels.labels import as_labels
from course_utils.kernels.scaling import mean_and_scale

EPOCHS = 30
_WORK = 200_000  # about rows × features: what can be searched while a slider moves
_FEWEST_ROWS = 300
_MOST_CLASSES = 100
_SHORTEST_SIDE, _LONGEST_SIDE = 4, 16


class Survey:
    """`X` and class numbers `y` of the rows in use, the classes' `names`, and the map's `shape`.

    A table without labels has one class.
    """

    def __init__(self, table: Table) -> None:
        X = points_of(table)
        self.names, y = _classes(table.y, len(X))
        rows = sample_rows(y, max(_FEWEST_ROWS, _WORK // (X.shape[1] + 36)))
        self.X, self.y = X[rows].astype(float), y[rows]
        self.varies = np.ptp(self.X, axis=0) > 0
        self.whole = (self.X % 1 == 0).all(axis=0)
        side = int(np.clip(0.75 * np.sqrt(len(self.X)), _SHORTEST_SIDE, _LONGEST_SIDE))
        # A sheet would have to crumple to fit a single feature, so that gets a chain.
        self.shape = (side if self.varies.sum() > 1 else 1, side)

    def training(self, standardize: bool) -> Retraining:
        lattice = som.SelfOrganizingMap(
            self.shape, EPOCHS, "batch", init="pca", standardize=standardize
        )
        return Retraining(lattice, self.X)

    def most_telling_first(self, weights: Array) -> Array:
        """The features' numbers, by how much of each one's spread shows on the map."""
        shown = (weights / mean_and_scale(self.X)[1]).std(axis=(0, 1)) * self.varies
        return np.argsort(-shown.round(6), kind="stable")


def _classes(labels: Array | None, rows: int) -> tuple[list[str], Array]:
    """Names, and each row's number among them. Of very many, the rarest become one class."""
    if labels is None:
        return ["a row"], np.zeros(rows, int)
    classes, y, counts = np.unique(
        as_labels(labels, "table.y", rows), return_inverse=True, return_counts=True
    )
    if len(classes) <= _MOST_CLASSES:
        return [str(label) for label in classes.tolist()], y
    common = np.argsort(-counts, kind="stable")[: _MOST_CLASSES - 1]
    numbers = np.full(len(classes), len(common))
    numbers[common] = np.arange(len(common))
    rest = f"{len(classes) - len(common):,} others"
    return [*map(str, classes[common].tolist()), rest], numbers[y]
