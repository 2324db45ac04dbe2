"""Judging a classifier on points that it has not seen."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels.arguments import Array, as_number, as_points
from course_utils.kernels.labels import as_labels, classes_of, positions, require_comparable


def train_test_split(
    X: ArrayLike, y: ArrayLike, test_share: float = 0.25, seed: int = 0
) -> tuple[Array, Array, Array, Array]:
    """Hold out the same share of every class, chosen at random.

    Each class's share is rounded to whole points, and at least one stays for training.

    Parameters
    ----------
    X : (P, N)
    y : (P,)

    Returns
    -------
    X_train, X_test, y_train, y_test : each in the order of the rows of `X`

    Examples
    --------
    >>> X, y = np.arange(12).reshape(12, 1), ["a"] * 8 + ["b"] * 4
    >>> X_train, X_test, y_train, y_test = train_test_split(X, y)
    >>> y_test.tolist()
    ['a', 'a', 'b']
    """
    points = as_points(X)
    labels = as_labels(y, points=len(points))
    share = as_number(test_share, "test_share", high=1)
    if share in (0, 1):
        raise ValueError(f"test_share is {test_share!r}. Pass a share between 0 and 1, say 0.25.")
    rng = np.random.default_rng(seed)
    held_out = np.zeros(len(labels), dtype=bool)
    for label in classes_of(labels):
        members = np.flatnonzero(labels == label)
        count = min(int(share * len(members) + 0.5), len(members) - 1)
        held_out[rng.choice(members, count, replace=False)] = True
    if not held_out.any():
        raise ValueError(
            f"No class of y is large enough to hold out a share of {share:g}. "
            "Raise test_share or pass more points per class."
        )
    return points[~held_out], points[held_out], labels[~held_out], labels[held_out]


def accuracy(y: ArrayLike, predicted: ArrayLike) -> float:
    """The share of the labels `y`, `(P,)`, that `predicted`, `(P,)`, gets right.

    >>> accuracy([3, 3, 7, 7], [3, 7, 7, 7])
    0.75
    """
    truth, guesses = _paired(y, predicted)
    return float(np.mean(truth == guesses))


def confusion_matrix(y: ArrayLike, predicted: ArrayLike, classes: ArrayLike | None = None) -> Array:
    """Counts of points, with a row for each true class and a column for each predicted one.

    Parameters
    ----------
    y, predicted : (P,)
    classes : (K,) the order of rows and columns; by default every label that occurs, sorted

    Returns
    -------
    counts : (K, K)

    Examples
    --------
    >>> confusion_matrix(["cat", "cat", "dog"], ["cat", "dog", "dog"])
    array([[1, 1],
           [0, 1]])
    """
    truth, guesses = _paired(y, predicted)
    if classes is None:
        classes = classes_of(np.concatenate([truth, guesses]))
    order = as_labels(classes, "classes")
    require_comparable(truth, order, "y", "classes")
    counts = np.zeros((len(order), len(order)), dtype=int)
    np.add.at(counts, (positions(truth, order), positions(guesses, order, "predicted")), 1)
    return counts


def _paired(y: ArrayLike, predicted: ArrayLike) -> tuple[Array, Array]:
    guesses = as_labels(predicted, "predicted")
    truth = as_labels(y, points=len(guesses))
    require_comparable(truth, guesses, "y", "the predicted labels")
    return truth, guesses
