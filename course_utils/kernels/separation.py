"""Finding a plane in which the classes of a table lie apart, and a classifier's look in it."""

import numpy as np

from course_utils.kernels import bases, pca
from course_utils.kernels.arguments import Array
from course_utils.kernels.scaling import mean_and_scale


def telling_features(X: Array, y: Array) -> list[int]:
    """The column of `X`, `(P, N)`, that best tells the labels `y` apart, and its best partner.

    A column is telling if most of its variance lies between the classes. The partner is judged
    by what the first leaves unexplained, so it is never a mere copy. With N = 1 both are 0.

    >>> X = np.array([[5, 0, 0, 1], [5, 1, 2, 4], [5, 8, 16, 3], [5, 9, 18, 0]])
    >>> telling_features(X, np.array([0, 0, 1, 1]))[1]
    3
    """
    mean, scale = mean_and_scale(X)
    Z = (X - mean) / scale
    first = int(_share_between(Z, y).argmax())
    shares = _share_between(Z - np.outer(Z[:, first], Z[:, first] @ Z / len(Z)), y)
    shares[first] = -np.inf
    return [first, int(shares.argmax())]


def score_directions(scores: Array) -> Array:
    """The mixtures of K scores, `(P, K)`, that vary most: `(K, 2)`, or `(2, 1)` for two classes.

    Only differences between scores count, so these show all that up to three classes can do.

    >>> np.abs(score_directions(np.array([[1.0, 0.0], [7.0, 9.0]]))).round(3).tolist()
    [[0.707], [0.707]]
    """
    differences = scores - scores.mean(axis=1, keepdims=True)
    return pca.fit(differences, min(2, scores.shape[1] - 1)).basis


def flattened(points: Array, scores: Array) -> tuple[Array, Array]:
    """Weights `(N, K)` and bias `(K,)` that come closest to `scores` from `points` alone.

    For a classifier that used more features, this sets the others to the values that are
    typical at each point. For one that used just these, it gives the classifier back.

    >>> weights, bias = flattened(np.array([[0.0], [2.0]]), np.array([[1.0], [7.0]]))
    >>> weights.round(6).tolist(), bias.round(6).tolist()
    ([[3.0]], [1.0])
    """
    mean, scale = mean_and_scale(points)
    centred, typical = bases.center(scores)
    weights = np.linalg.lstsq((points - mean) / scale, centred, rcond=1e-7)[0] / scale[:, None]
    return weights, typical - mean @ weights


def _share_between(centred: Array, y: Array) -> Array:
    """For each column, from 0 to 1; -1 if it has no variance left, and so tells nothing."""
    classes = (centred[y == label] for label in np.unique(y))
    between = sum(len(members) * members.mean(axis=0) ** 2 for members in classes)
    total = np.sum(centred**2, axis=0)
    return np.where(total > 1e-12 * len(y), between / np.maximum(total, 1e-300), -1)
