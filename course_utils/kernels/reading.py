"""The lessons joined up: keep K weights of a point, and read its class from them."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels import bases, logistic
from course_utils.kernels.arguments import Array, as_count, as_floats, as_points
from course_utils.kernels.som_settings import as_shape


def best_columns(X: ArrayLike, C: ArrayLike, K: int) -> Array:
    """The `K` columns of `C` whose weights vary most over the points, most first: `(N, K)`.

    Parameters
    ----------
    X : (P, N)
    C : (N, M), orthonormal

    Examples
    --------
    >>> best_columns([[9, 0], [9, 2]], np.eye(2), 1).T
    array([[0., 1.]])
    """
    C = as_points(C, "C")
    variances = (as_points(X, features=len(C)) @ C).var(axis=0)
    order = np.argsort(-variances, kind="stable")
    return C[:, order[: as_count(K, "K", 1, C.shape[1])]]


def pixel_templates(
    mean: ArrayLike, C: ArrayLike, V: ArrayLike, b: ArrayLike
) -> tuple[Array, Array]:
    """`A` and `a` such that `X @ A + a` equals the scores `(X - mean) @ C @ V + b`.

    Parameters
    ----------
    mean, C : (N,) and (N, K), which encode
    V, b : (K, classes) and (classes,), which classify

    Examples
    --------
    >>> pixel_templates([5, 1], [[0], [1]], [[2, -2]], [0, 1])
    (array([[ 0.,  0.],
           [ 2., -2.]]), array([-2.,  3.]))
    """
    A = bases.decode(C, as_points(V, "V").T).T
    mean, b = as_floats(mean, "mean"), as_floats(b, "b")
    if (*mean.shape, *b.shape) != A.shape:
        raise ValueError(
            f"mean has shape {mean.shape} and b has {b.shape}. "
            f"Pass one number per row of C, {len(A)}, and one per column of V, {A.shape[1]}."
        )
    return A, b - mean @ A


def node_votes(winners: ArrayLike, y: ArrayLike, shape: tuple[int, int]) -> Array:
    """How many points of each class each node of a map wins, `(rows, columns, classes)`.

    Parameters
    ----------
    winners : (P, 2), each point's row and column
    y : (P,), class numbers from 0

    Examples
    --------
    >>> node_votes([[0, 1], [0, 1]], [1, 1], (1, 2)).tolist()
    [[[0, 0], [0, 2]]]
    """
    shape, winners, y = as_shape(shape), as_points(winners, "winners", 2), np.asarray(y)
    if (winners % 1).any() or (winners < 0).any() or (winners >= shape).any():
        raise ValueError(f"winners is not on a lattice of shape {shape}. Pass lattice.winners(X).")
    if y.shape != (len(winners),) or y.dtype.kind not in "iu" or y.min() < 0:
        raise ValueError("y must be one class number, from 0, per winner. Number the classes.")
    rows, columns = winners.astype(int).T
    votes = np.zeros((*shape, int(y.max()) + 1), int)
    np.add.at(votes, (rows, columns, y), 1)
    return votes


def node_labels(winners: ArrayLike, y: ArrayLike, shape: tuple[int, int]) -> Array:
    """Each node's commonest class: the smallest of those that tie, or -1 if it wins no point.

    >>> node_labels([[0, 1], [0, 1], [0, 1]], [7, 4, 7], (1, 2))
    array([[-1,  7]])
    """
    votes = node_votes(winners, y, shape)
    return np.where(votes.any(axis=2), votes.argmax(axis=2), -1)


class Reader:
    """A classifier that sees only the weights of centred points over the orthonormal `C`.

    It learns from `X`, `(P, N)`, and `y`, `(P,)`. The weights share one unit, so they are not
    standardised.

    >>> reader = Reader([[0, 5], [1, 9], [6, 9], [7, 5]], [3, 3, 8, 8], C=[[1], [0]])
    >>> reader.predict([[2, 100]]), reader.rebuild([[2, 100]])
    (array([3]), array([[2., 7.]]))
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, C: ArrayLike, l2: float = 0.1) -> None:
        self.mean, self.C = as_points(X).mean(axis=0), as_points(C, "C")
        self.model = logistic.SoftmaxClassifier(l2, standardize=False).fit(self.encode(X), y)

    def encode(self, X: ArrayLike) -> Array:
        """The weights of the points, `(P, K)`."""
        return (as_points(X, features=len(self.C)) - self.mean) @ self.C

    def rebuild(self, X: ArrayLike) -> Array:
        """All that the classifier can know of the points, `(P, N)`."""
        return self.encode(X) @ self.C.T + self.mean

    def predict(self, X: ArrayLike) -> Array:
        """Each point's most probable label, `(P,)`."""
        return self.model.predict(self.encode(X))
