"""The classifier's cost as a solver sees it.

NumPy is slow along short rows, so here all arrays are transposed: a row is a feature or a class.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from course_utils.kernels.arguments import Array
from course_utils.kernels.softmax_cost import mean_pull, mean_surprise, sigmoid, softmax
from course_utils.kernels.strips import product_strips

FIRM_PENALTY = 1e-5


class State(NamedTuple):
    """The parameters `W`, `(K, N + 1)` with the bias as last column, and what follows from them."""

    W: Array
    cost: float
    gradient: Array
    scores: Array
    Y: Array


@dataclass(frozen=True)
class Problem:
    """Minimise the cross-entropy of the scores `W @ Z`, plus `sum(penalty * W²) / 2`."""

    Z: Array  # (N + 1, P): the features, then a row of ones that carries the bias
    T: Array  # (K, P)
    penalty: Array  # (N + 1,), zero for the bias

    def start(self) -> State:
        scores = np.zeros_like(self.T)
        return self.state(np.zeros((len(self.T), len(self.Z))), scores, self.probabilities(scores))

    def least_penalty(self) -> float:
        return float(self.penalty[:-1].min())

    def is_firm(self) -> bool:
        """Whether every weight's penalty is enough to pin the minimum down."""
        return self.least_penalty() >= FIRM_PENALTY

    def take(self, points: Array) -> Self:
        return replace(self, Z=self.Z.take(points, axis=1), T=self.T.take(points, axis=1))

    def at(self, W: Array) -> State:
        scores = self.scores(W)
        return self.state(W, scores, self.probabilities(scores))

    def state(self, W: Array, scores: Array, Y: Array) -> State:
        """The same as `at`, for a caller who has the scores and their probabilities already."""
        gradient = self.penalty * W
        cost = self.surprise(scores, Y) + float(np.vdot(gradient, W)) / 2
        for part in product_strips(self.Z.shape[1], W.size):
            X = self.Z[:, part].T
            gradient += mean_pull(X, Y[:, part].T, self.T[:, part].T).T * (len(X) / Y.shape[1])
        return State(W, cost, gradient, scores, Y)

    def scores(self, W: Array) -> Array:
        W, scores = W.astype(self.Z.dtype), np.empty_like(self.T)
        for part in product_strips(self.Z.shape[1], W.size):
            np.matmul(W, self.Z[:, part], out=scores[:, part])
        return scores

    def probabilities(self, scores: Array) -> Array:
        return softmax(scores.T).T

    def surprise(self, scores: Array, Y: Array) -> float:
        return mean_surprise(scores.T, Y.T, self.T.T)

    def useful_part(self, step: Array) -> Array:
        """Moving all classes alike changes no probability, so that part of a step is taken out."""
        return step - step.sum(axis=0) / len(step)

    def by_class(self, W: Array) -> Array:
        """Parameters `(..., K, N + 1)` with a row for every class."""
        return W


class TwoClassProblem(Problem):
    """Two classes need one row only: the second's lead over the first, and its sigmoid."""

    @classmethod
    def of(cls, both: Problem) -> Self:
        # Weights of -w/2 and w/2 have half the penalty of w.
        return cls(both.Z, both.T[1:], both.penalty / 2)

    def probabilities(self, scores: Array) -> Array:
        return sigmoid(scores)

    def surprise(self, scores: Array, Y: Array) -> float:
        behind = np.maximum(scores, 0) - scores * self.T  # as in mean_surprise
        return float((behind - np.log(np.maximum(Y, 1 - Y))).sum(dtype=float)) / Y.size

    def useful_part(self, step: Array) -> Array:
        return step

    def by_class(self, W: Array) -> Array:
        return W * [[-0.5], [0.5]]
