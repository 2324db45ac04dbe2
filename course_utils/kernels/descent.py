"""Plain gradient descent along any gradient, right or wrong, such as a student's own."""

from collections.abc import Callable

import numpy as np

from course_utils.kernels import logistic
from course_utils.kernels.arguments import Array

HOPELESS = 100  # a cost from which a run is not followed further, lest the scores overflow


def follow(
    gradient: Callable[..., tuple[Array, Array]], X: Array, T: Array, step_size: float, steps: int
) -> logistic.History:
    """Step against `gradient(X, T, W, b)` from zero, until `steps` or until it is hopeless.

    Parameters
    ----------
    X : (P, N)
    T : (P, K) one-hot targets

    Examples
    --------
    >>> follow(logistic.gradient, np.array([[-1.0], [1.0]]), np.eye(2), 1, 2).cost.round(3)
    array([0.693, 0.313, 0.195])
    """
    W, b = np.zeros((X.shape[1], T.shape[1])), np.zeros(T.shape[1])
    visited = [(logistic.cost(X, T, W, b), W, b)]
    while len(visited) <= steps and visited[-1][0] < HOPELESS:
        by_weights, by_bias = gradient(X, T, W, b)
        W, b = W - step_size * by_weights, b - step_size * by_bias
        visited.append((logistic.cost(X, T, W, b), W, b))
    costs, weights, biases = map(np.array, zip(*visited, strict=True))
    rises = int(np.sum(np.diff(costs) > 1e-9))
    return logistic.History(np.arange(len(costs)), costs, weights, biases, rises)
