"""The classifier's cost in coordinates that suit a solver, and the way back to the units of X."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from course_utils.kernels.arguments import Array
from course_utils.kernels.scaling import fast_order, mean_and_scale
from course_utils.kernels.softmax_cost import mean_pull, mean_surprise, softmax

FIRM_PENALTY = 1e-5


class State(NamedTuple):
    """The parameters `W`, `(N + 1, K)` with the bias as last row, and what follows from them."""

    W: Array
    cost: float
    gradient: Array
    scores: Array
    Y: Array


@dataclass(frozen=True)
class Problem:
    """Minimise the cross-entropy of the scores `Z @ W`, plus `sum(penalty * W²) / 2`.

    Every row of `W` must sum to zero, as it does at the start and after any step of a solver.
    """

    Z: Array  # (P, N + 1): the features, then a column of ones that carries the bias
    T: Array  # (P, K)
    penalty: Array  # (N + 1, 1), zero for the bias

    def start(self) -> State:
        scores = np.zeros_like(self.T)
        return self.state(np.zeros((self.Z.shape[1], self.T.shape[1])), scores, softmax(scores))

    def is_firm(self) -> bool:
        """Whether every weight's penalty is enough to pin the minimum down."""
        return bool(self.penalty[:-1].min() >= FIRM_PENALTY)

    def take(self, rows: Array) -> "Problem":
        Z, T = np.asfortranarray(self.Z[rows]), np.asfortranarray(self.T[rows])
        return Problem(Z, T, self.penalty)

    def scores(self, W: Array) -> Array:
        """`Z @ W`, stored class by class: sums and maxima along short rows are far slower."""
        W = W.astype(self.Z.dtype)
        if W.shape[1] == 2:
            return _with_opposite(self.Z @ W[:, 0])
        return (W.T @ self.Z.T).T

    def at(self, W: Array) -> State:
        scores = self.scores(W)
        return self.state(W, scores, softmax(scores))

    def state(self, W: Array, scores: Array, Y: Array) -> State:
        """The same as `at`, for a caller who has the scores and their softmax already."""
        shrink = self.penalty * W
        cost = mean_surprise(scores, Y, self.T) + float(np.vdot(shrink, W)) / 2
        if W.shape[1] == 2:
            pull = _with_opposite(mean_pull(self.Z, Y[:, 0], self.T[:, 0]))
        else:
            pull = mean_pull(self.Z, Y, self.T)
        return State(W, cost, pull + shrink, scores, Y)


def _with_opposite(column: Array) -> Array:
    """Two classes whose weights sum to zero are opposites, so one product serves both."""
    return np.array([column, -column]).T


@dataclass(frozen=True)
class Units:
    """A problem's features are `(X - mean) / scale`."""

    mean: Array
    scale: Array

    def restore(self, W: Array) -> tuple[Array, Array]:
        """Weights `(..., N, K)` and bias `(..., K)` that give the same scores from X itself."""
        weights = W[..., :-1, :] / self.scale[:, None]
        return weights, W[..., -1, :] - self.mean @ weights


def as_stated(X: Array, T: Array, l2: float, standardize: bool) -> tuple[Problem, Units]:
    """The problem on standardised or raw features, with the same penalty on every weight."""
    units = Units(*mean_and_scale(X))
    if not standardize:
        constant = np.ptp(X, axis=0) == 0
        units = Units(np.where(constant, X[0], 0), np.ones(X.shape[1]))
    return _pose(X, T, l2, units, np.float64), units


def well_scaled(X: Array, T: Array, l2: float, standardize: bool) -> tuple[Problem, Units]:
    """A problem with the same minimum, whose features are centred and of like size."""
    mean, scale = mean_and_scale(X)
    penalty = np.full(len(scale), l2)
    if not standardize:
        # Dividing a feature by s multiplies its weight by s, so its penalty is divided by s².
        scale = np.hypot(scale, np.sqrt(l2))
        penalty = (np.sqrt(l2) / scale) ** 2
    # Single precision is twice as fast, and a penalty stops its rounding from moving the minimum.
    single = penalty.min() >= FIRM_PENALTY and X.size + T.size > 5000
    units = Units(mean, scale)
    return _pose(X, T, penalty, units, np.float32 if single else np.float64), units


def strips(rows: int, columns: int) -> Iterator[slice]:
    """Runs of rows that are few enough to stay in the processor's cache."""
    height = max(256, 32_768 // columns)
    return (slice(first, first + height) for first in range(0, rows, height))


def _pose(X: Array, T: Array, l2: float | Array, units: Units, dtype: DTypeLike) -> Problem:
    P, N = X.shape
    order = fast_order(N)
    Z = np.empty((P, N + 1), dtype, order)
    for rows in strips(P, N):
        centred = np.subtract(X[rows], units.mean, order=order)
        centred *= 1 / units.scale
        Z[rows, :N] = centred
    Z[:, N] = 1
    penalty = np.zeros((N + 1, 1))
    penalty[:N, 0] = l2
    return Problem(Z, T.astype(dtype, order="F", copy=False), penalty)
