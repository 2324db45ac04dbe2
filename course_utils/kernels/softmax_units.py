"""Posing the classifier's problem in units that suit a solver, and the way back to those of X."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike

from course_utils.kernels.arguments import Array
from course_utils.kernels.scaling import mean_and_scale
from course_utils.kernels.softmax_problem import FIRM_PENALTY, Problem, TwoClassProblem
from course_utils.kernels.strips import cached_strips


@dataclass(frozen=True)
class Units:
    """A problem's features are `(X - mean) / scale`."""

    mean: Array
    scale: Array

    def restore(self, W: Array) -> tuple[Array, Array]:
        """Weights `(..., N, K)` and bias `(..., K)` that give the same scores from X itself."""
        weights = W[..., :-1] / self.scale
        return weights.mT, W[..., -1] - weights @ self.mean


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
    single = X.size + T.size > 5000 and penalty.min() >= FIRM_PENALTY
    single = single and 1e-20 < scale.min() <= scale.max() < 1e20
    units = Units(mean, scale)
    problem = _pose(X, T, penalty, units, np.float32 if single else np.float64)
    return TwoClassProblem.of(problem) if T.shape[1] == 2 else problem, units


def _pose(X: Array, T: Array, l2: float | Array, units: Units, dtype: DTypeLike) -> Problem:
    P, N = X.shape
    Z = np.empty((N + 1, P), dtype)
    for part in cached_strips(P, N):
        np.subtract(X[part].T, units.mean[:, None], out=Z[:N, part], order="C")
    Z[:N] *= (1 / units.scale[:, None]).astype(dtype)
    Z[N] = 1
    penalty = np.zeros(N + 1)
    penalty[:N] = l2
    return Problem(Z, np.ascontiguousarray(T.T, dtype), penalty)
