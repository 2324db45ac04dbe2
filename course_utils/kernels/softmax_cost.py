"""The formulas of logistic regression: scores, probabilities, the cost and its gradient."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels.arguments import Array, as_floats, as_number, as_points, require_finite


def sigmoid(scores: ArrayLike) -> Array:
    """`1 / (1 + exp(-score))` for scores of any shape and size.

    >>> sigmoid([-1000, 0, 2]).round(3)
    array([0.   , 0.5  , 0.881])
    """
    z = as_floats(scores, "scores")
    require_finite(z, "scores")
    with np.errstate(over="ignore"):  # exp may overflow, and 1 / infinity is the 0 that is wanted
        return 1 / (1 + np.exp(-z))


def softmax(scores: ArrayLike) -> Array:
    """Turn each row of scores into probabilities that sum to 1.

    Parameters
    ----------
    scores : (P, K), or (K,) for one point

    Returns
    -------
    Y : the shape of `scores`

    Examples
    --------
    >>> softmax([[-1, 1], [1000, 0]]).round(3)
    array([[0.119, 0.881],
           [1.   , 0.   ]])
    """
    S = _as_rows(scores, "scores")
    # Shifting a row changes nothing, and with its largest score at 0 exp cannot overflow.
    Y = S - S.max(axis=-1, keepdims=True)
    np.exp(Y, out=Y)
    Y /= Y.sum(axis=-1, keepdims=True)
    return Y


def cross_entropy(scores: ArrayLike, T: ArrayLike) -> float:
    """The mean of `-log(probability of the true class)`, finite for any scores.

    Parameters
    ----------
    scores : (P, K), or (K,) for one point
    T : one-hot targets of the same shape

    Examples
    --------
    >>> cross_entropy([[1000, 0]], [[0, 1]])
    1000.0
    """
    S = np.atleast_2d(_as_rows(scores, "scores"))
    return mean_surprise(S, softmax(S), _as_targets(T, S.shape))


def cost(X: ArrayLike, T: ArrayLike, weights: ArrayLike, bias: ArrayLike, l2: float = 0) -> float:
    """The mean cross-entropy of the scores `X @ weights + bias`, plus `l2/2 * |weights|²`.

    Parameters
    ----------
    X : (P, N)
    T : (P, K) one-hot targets
    weights : (N, K)
    bias : (K,)

    Examples
    --------
    >>> round(cost([[1.0]], [[0, 1]], weights=[[0, 0]], bias=[0, 0]), 3)  # log 2
    0.693
    """
    X, T, W, b = _as_model(X, T, weights, bias)
    return cross_entropy(X @ W + b, T) + as_number(l2, "l2") / 2 * float(np.sum(W**2))


def gradient(
    X: ArrayLike, T: ArrayLike, weights: ArrayLike, bias: ArrayLike, l2: float = 0
) -> tuple[Array, Array]:
    """The derivatives of `cost`, which takes the same arguments.

    Returns
    -------
    by_weights : (N, K), `Xᵀ(Y - T)/P + l2 * weights`
    by_bias : (K,), the mean row of `Y - T`

    Examples
    --------
    >>> gradient([[4.0]], [[0, 1]], weights=[[0, 0]], bias=[0, 0])
    (array([[ 2., -2.]]), array([ 0.5, -0.5]))
    """
    X, T, W, b = _as_model(X, T, weights, bias)
    Y = softmax(X @ W + b)
    return mean_pull(X, Y, T) + as_number(l2, "l2") * W, (Y - T).mean(axis=0)


def mean_surprise(S: Array, Y: Array, T: Array) -> float:
    """The cross-entropy of the scores `S`, given their softmax `Y`; all three are `(P, K)`."""
    # The true class's probability may round to 0, but the winner's is at least 1/K. So take
    # the winner's logarithm, and add how far the true class's score lies behind.
    behind = S.max(axis=1) - np.einsum("pk,pk->p", S, T)
    return float((behind - np.log(Y.max(axis=1))).sum(dtype=float)) / len(S)


def mean_pull(X: Array, Y: Array, T: Array) -> Array:
    """The cross-entropy's gradient, `(N, K)`, given the probabilities `Y`."""
    return X.T @ (Y - T) / len(X)


def _as_rows(values: ArrayLike, name: str) -> Array:
    rows = as_floats(values, name)
    if rows.ndim == 0 or rows.size == 0:
        raise ValueError(f"{name} has shape {rows.shape}. Pass one value per class in each row.")
    require_finite(rows, name)
    return rows


def _as_targets(values: ArrayLike, shape: tuple[int, ...]) -> Array:
    T = np.atleast_2d(_as_rows(values, "T"))
    if T.shape != shape or T.min() < 0 or not np.allclose(T.sum(axis=1), 1):
        raise ValueError(
            f"T must have shape {shape}, like the scores, and rows of probabilities that sum to "
            f"1; its shape is {T.shape}. Pass one_hot(y)."
        )
    return T


def _as_model(
    X: ArrayLike, T: ArrayLike, weights: ArrayLike, bias: ArrayLike
) -> tuple[Array, Array, Array, Array]:
    points, W, b = as_points(X), _as_rows(weights, "weights"), _as_rows(bias, "bias")
    if b.ndim != 1 or W.shape != (points.shape[1], len(b)):
        raise ValueError(
            f"weights has shape {W.shape} and bias {b.shape}. Pass shapes (N, K) and (K,) for "
            f"K classes, where X has N = {points.shape[1]} features."
        )
    return points, _as_targets(T, (len(points), len(b))), W, b
