"""Principal component analysis: the orthonormal basis that loses least of a data set."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels import bases
from course_utils.kernels.arguments import Array, as_count, as_floats, as_points


@dataclass(frozen=True, eq=False)
class PrincipalComponents:
    """What `fit` learns.

    Attributes
    ----------
    mean : (N,)
    basis : (N, K)
        Orthonormal columns, most variance first. The largest entry of each is positive.
    variances : (K,)
        The variance of the data along each column, dividing by P - 1.
    shares : (K,)
        Each of those as a share of the variance in all N directions.
    """

    mean: Array
    basis: Array
    variances: Array
    shares: Array

    @property
    def variance_kept(self) -> float:
        """The share of the variance that survives encoding: 1 if there was none to lose."""
        return min(float(self.shares.sum()), 1.0) if self.shares.any() else 1.0

    def encode(self, X: ArrayLike) -> Array:
        """Weights `(K,)` for one point `(N,)`, or `(P, K)` for many."""
        X = as_floats(X, "X")
        points = as_points(np.atleast_2d(X), features=len(self.mean))
        W = (points - self.mean) @ self.basis
        return W if X.ndim == 2 else W[0]

    def decode(self, W: ArrayLike) -> Array:
        """The point `(N,)` for weights `(K,)`, or `(P, N)` for many."""
        return bases.decode(self.basis, W) + self.mean

    def first(self, k: int) -> "PrincipalComponents":
        """The first `k` components alone, with no need to fit again."""
        k = as_count(k, "k", 1, len(self.variances))
        return PrincipalComponents(
            self.mean, self.basis[:, :k], self.variances[:k], self.shares[:k]
        )


def fit(X: ArrayLike, k: int | None = None) -> PrincipalComponents:
    """The `k` directions of most variance: the top right singular vectors of the centred data.

    Parameters
    ----------
    X : (P, N)
    k : from 1 to min(P, N), which is the default

    Examples
    --------
    >>> line = fit([[0, 0], [3, 4], [6, 8]], k=1)
    >>> line.basis.T, line.variances
    (array([[0.6, 0.8]]), array([25.]))
    >>> line.encode([9, 12])
    array([10.])
    """
    centred, mean = bases.center(as_floats(X, "X").astype(float, copy=False))
    k = min(centred.shape) if k is None else as_count(k, "k", 1, min(centred.shape))
    s, V = _quick_svd(centred, k) or _svd(centred, k)
    shares = (s / (np.hypot.reduce(s) or 1.0)) ** 2
    variances = s**2 / max(len(centred) - 1, 1)
    return PrincipalComponents(mean, _with_fixed_signs(V), variances[:k], shares[:k])


def errors_by_count(W: ArrayLike, largest: bool = False) -> Array:
    """The mean squared error of a point when K = 0, 1, ..., N weights per point are kept.

    Over an orthonormal basis, the error is the sum of the squares of the dropped weights.

    Parameters
    ----------
    W : (P, N), the weights of P points over a complete orthonormal basis
    largest : keep the `K * P` largest weights wherever they are, not the K best columns

    Examples
    --------
    >>> W = [[4, 0], [0, 2]]
    >>> errors_by_count(W), errors_by_count(W, largest=True)
    (array([10.,  2.,  0.]), array([10.,  0.,  0.]))
    """
    squares = as_points(W, "W") ** 2
    groups = np.sort(squares, axis=None).reshape(-1, len(squares)) if largest else squares.T
    return np.r_[0, np.sort(groups.mean(axis=1)).cumsum()][::-1]


def _svd(A: Array, k: int) -> tuple[Array, Array]:
    """All the singular values of `A`, and its first `k` right singular vectors as columns."""
    if len(A) > A.shape[1]:
        A = np.asarray(np.linalg.qr(A, mode="r"))  # the same values and vectors, from only N rows
    _, s, Vt = np.linalg.svd(A, full_matrices=False)
    return s, Vt[:k].T


def _quick_svd(A: Array, k: int) -> tuple[Array, Array] | None:
    """The same from the eigenvectors of `AᵀA` or `AAᵀ`, or None if squaring costs too much.

    Squaring is several times faster but blurs small singular values, so the result
    stands only if all `k` that are wanted keep about ten digits.
    """
    tall = len(A) >= A.shape[1]
    with np.errstate(over="ignore", invalid="ignore"):
        products = A.T @ A if tall else A @ A.T
    if not 1e-200 < products.trace() < 1e200:
        return None
    squares, vectors = np.linalg.eigh(products)
    s, vectors = np.sqrt(squares[::-1].clip(0)), vectors[:, ::-1][:, :k]
    if s[k - 1] < 1e-3 * s[0]:
        return None
    return s, vectors if tall else A.T @ vectors / s[:k]


def _with_fixed_signs(V: Array) -> Array:
    # Among entries that tie for largest the first decides, so that rounding cannot.
    largest = np.abs(V) > (1 - 1e-8) * np.abs(V).max(axis=0)
    return V * np.sign(V[largest.argmax(axis=0), np.arange(V.shape[1])])
