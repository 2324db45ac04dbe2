"""The classifier's cost in coordinates that suit a solver, and the way back to the units of X."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from course_utils.kernels.arguments import Array
from course_utils.kernels.scaling import mean_and_scale
from course_utils.kernels.softmax_cost import mean_pull, mean_surprise, softmax


class State(NamedTuple):
    """The parameters `W`, `(N + 1, K)` with the bias as last row, and what follows from them."""

    W: Array
    cost: float
    gradient: Array
    scores: Array
    Y: Array


@dataclass(frozen=True)
class Problem:
    """Minimise the cross-entropy of the scores `Z @ W`, plus `sum(penalty * W²) / 2`."""

    Z: Array  # (P, N + 1): the features, then a column of ones that carries the bias
    T: Array  # (P, K)
    penalty: Array  # (N + 1, 1), zero for the bias

    def start(self) -> State:
        return self.at(np.zeros((self.Z.shape[1], self.T.shape[1])))

    def take(self, rows: Array) -> "Problem":
        return Problem(self.Z.T.take(rows, axis=1).T, self.T.T.take(rows, axis=1).T, self.penalty)

    def at(self, W: Array) -> State:
        # Z @ W, stored class by class: sums and maxima along short rows are far slower.
        scores = (W.T.astype(self.Z.dtype) @ self.Z.T).T
        Y = softmax(scores)
        shrink = self.penalty * W
        cost = mean_surprise(scores, Y, self.T) + float(np.vdot(shrink, W)) / 2
        return State(W, cost, mean_pull(self.Z, Y, self.T) + shrink, scores, Y)


@dataclass(frozen=True)
class Units:
    """A problem's features are `(X - mean) / scale`, taken along `axes` if there are any."""

    mean: Array
    scale: Array
    axes: Array | None = None

    def restore(self, W: Array) -> tuple[Array, Array]:
        """Weights `(..., N, K)` and bias `(..., K)` that give the same scores from X itself."""
        weights = W[..., :-1, :]
        if self.axes is not None:
            weights = np.tensordot(weights, self.axes, (-2, 1)).swapaxes(-1, -2)
        weights = weights / self.scale[:, None]
        return weights, W[..., -1, :] - self.mean @ weights


def as_stated(X: Array, T: Array, l2: float, standardize: bool) -> tuple[Problem, Units]:
    """The problem on standardised or raw features, with the same penalty on every weight."""
    if standardize:
        units = Units(*_spread(X))
    else:
        constant = np.ptp(X, axis=0) == 0
        units = Units(np.where(constant, X[0], 0), np.ones(X.shape[1]))
    return _pose(X, T, l2, units, np.float64), units


def well_scaled(X: Array, T: Array, l2: float, standardize: bool) -> tuple[Problem, Units]:
    """A problem with the same minimum, whose features are centred and of like size."""
    mean, scale = _spread(X)
    if X.shape[1] > len(X):
        # The best weights are a combination of the points, so P coordinates are enough.
        scale = scale if standardize else np.ones_like(scale)
        centred = X - mean
        centred /= scale
        coordinates, axes = _span_of_rows(centred, evenly_scaled=standardize)
        problem, inner = well_scaled(coordinates, T, l2, standardize=False)
        axes /= inner.scale
        return problem, Units(mean, scale, axes)
    penalty = np.full(len(scale), l2)
    if not standardize:
        # Dividing a feature by s multiplies its weight by s, so its penalty is divided by s².
        scale = np.hypot(scale, np.sqrt(l2))
        penalty = (np.sqrt(l2) / scale) ** 2
    # Single precision is twice as fast, and a penalty stops its rounding from moving the minimum.
    single = penalty.min() >= 1e-5 and X.size + T.size > 5000
    units = Units(mean, scale)
    return _pose(X, T, penalty, units, np.float32 if single else np.float64), units


def strips(rows: int, columns: int) -> Iterator[slice]:
    """Runs of rows that are few enough to stay in the processor's cache."""
    height = max(256, 32_768 // columns)
    return (slice(first, first + height) for first in range(0, rows, height))


def _spread(X: Array) -> tuple[Array, Array]:
    with np.errstate(over="ignore", invalid="ignore"):
        # NumPy is slow along short rows, so a few features are read column by column.
        mean, scale = mean_and_scale(np.asfortranarray(X) if X.shape[1] < 32 else X)
    if not np.isfinite(scale).all():
        raise ValueError("X has values too large to square. Rescale them to below 1e150.")
    return mean, scale


def _span_of_rows(centred: Array, evenly_scaled: bool) -> tuple[Array, Array]:
    """The rows' coordinates, `(P, R)`, along R <= P orthonormal axes, `(N, R)`, that span them."""
    if evenly_scaled and centred.any():
        # Several times faster than the SVD, but squaring would lose features on a small scale.
        squares, mixtures = np.linalg.eigh(centred @ centred.T)
        kept = squares > 1e-13 * squares[-1]
        mixtures, lengths = mixtures[:, kept], np.sqrt(squares[kept])
        return mixtures * lengths, centred.T @ (mixtures / lengths)
    mixtures, lengths, axes = np.linalg.svd(centred, full_matrices=False)
    rank = max(1, int(np.sum(lengths > 1e-14 * lengths[0])))
    return mixtures[:, :rank] * lengths[:rank], (axes[:rank] * centred.any(axis=0)).T


def _pose(X: Array, T: Array, l2: float | Array, units: Units, dtype: DTypeLike) -> Problem:
    P, N = X.shape
    Z = np.empty((P, N + 1), dtype, order="F")
    for rows in strips(P, N):
        Z[rows, :N] = np.subtract(X[rows], units.mean, order="F") / units.scale
    Z[:, N] = 1
    penalty = np.zeros((N + 1, 1))
    penalty[:N, 0] = l2
    return Problem(Z, T.astype(dtype, copy=False), penalty)
