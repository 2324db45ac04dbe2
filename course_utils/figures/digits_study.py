"""What the capstone's figures share: one split of the digits, and all that is learned from it."""

from functools import cache, lru_cache

import numpy as np

from course_utils import datasets
from course_utils.kernels import dct, logistic, pca, reading, som
from course_utils.kernels.arguments import Array

BASES = ("pixels", "DCT", "PCA")
LATTICE = (10, 10)
EPOCHS = 30


@cache
def split() -> tuple[Array, Array, Array, Array]:
    """`X_train, X_test, y_train, y_test`."""
    digits = datasets.digits()
    return logistic.train_test_split(digits.X, np.asarray(digits.y))


@lru_cache(maxsize=len(BASES))
def whole_basis(name: str) -> Array:
    if name == "PCA":
        return pca.fit(split()[0]).basis
    return dct.basis() if name == "DCT" else dct.pixel_basis()


@lru_cache(maxsize=64 * len(BASES))
def trained_reader(basis: str, K: int) -> reading.Reader:
    X, _, y, _ = split()
    return reading.Reader(X, y, reading.best_columns(X, whole_basis(basis), K))


@cache
def trained_map() -> som.SelfOrganizingMap:
    return som.SelfOrganizingMap(LATTICE, EPOCHS, "batch", init="pca").fit(split()[0])
