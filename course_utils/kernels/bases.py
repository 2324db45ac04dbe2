"""Spanning sets: encode points as weights, decode them, and project onto a span.

A spanning set `C` is `(N, K)`, one vector per column; a 1-D `C` is a single vector.
One point is `(N,)` and has weights `(K,)`. Many points are `(P, N)` and have weights `(P, K)`.
"""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels.arguments import (
    Array,
    as_count,
    as_floats,
    as_number,
    as_points,
    require_finite,
)
from course_utils.kernels.dependence import independent_columns, pseudo_inverse, span_of

MAX_STEPS = 1_000_000


def center(X: ArrayLike) -> tuple[Array, Array]:
    """The `(P, N)` points moved so that their mean is the origin, and that `(N,)` mean.

    >>> center([[1, 10], [3, 30]])
    (array([[ -1., -10.],
           [  1.,  10.]]), array([ 2., 20.]))
    """
    X = as_points(X)
    # Measured from the first row, a constant column is exactly zero and a far cloud stays sharp.
    centred = X - X[0]
    offset = centred.mean(axis=0, dtype=float).astype(X.dtype)
    centred -= offset
    return centred, X[0] + offset


def rank(C: ArrayLike) -> int:
    """The number of dimensions that the columns of `C` span, whatever their lengths.

    >>> rank([[0, 1, 2], [0, 2, 4]])
    1
    """
    return len(span_of(_as_spanning_set(C)).s)


def encode(C: ArrayLike, X: ArrayLike) -> Array:
    """The weights `w` that bring `C @ w` closest to each point; the shortest if many do.

    Parameters
    ----------
    C : (N, K)
    X : (N,) or (P, N)

    Returns
    -------
    W : (K,) or (P, K)

    Examples
    --------
    >>> encode([[2, 1], [1, 2]], [3, 3])
    array([1., 1.])
    """
    C = _as_spanning_set(C)
    X = _as_rows(X, "X", len(C), "row")
    # One SVD serves all the points. Solving with C.T @ C would square the condition number.
    return _apply(pseudo_inverse(span_of(C)), X, "X")


def encode_orthonormal(C: ArrayLike, X: ArrayLike) -> Array:
    """The weights `Cᵀx` of each point, in the shapes of `encode`.

    They are its encoding only if the columns of `C` are orthonormal, which is not checked.

    >>> encode_orthonormal([[0.6, -0.8], [0.8, 0.6]], [5, 0])
    array([ 3., -4.])
    """
    C = _as_spanning_set(C)
    return _apply(C.T, _as_rows(X, "X", len(C), "row"), "X")


def decode(C: ArrayLike, W: ArrayLike) -> Array:
    """The point `C @ w` for weights `(K,)`, or one point per row for weights `(P, K)`.

    >>> decode([[2, 1], [1, 2], [0, 1]], [1, 2])
    array([4., 5., 2.])
    """
    C = _as_spanning_set(C)
    return _apply(C, _as_rows(W, "W", C.shape[1], "column"), "W")


def project(C: ArrayLike, X: ArrayLike) -> Array:
    """The closest point in the span of `C` to each point, in the shape of `X`.

    >>> project([[1, 2], [1, 2], [0, 0]], [1, 0, 1]).round(12) + 0
    array([0.5, 0.5, 0. ])
    """
    C = _as_spanning_set(C)
    X = _as_rows(X, "X", len(C), "row")
    # An orthonormal basis of the same span avoids the huge weights of nearly parallel columns.
    U = span_of(C).U
    return _apply(U.T, X, "X") @ U.T


def projector(C: ArrayLike) -> Array:
    """The `(N, N)` matrix `P` for which `P @ x` is the projection of `x` onto the span of `C`.

    >>> projector([[1], [1]])
    array([[0.5, 0.5],
           [0.5, 0.5]])
    """
    U = span_of(_as_spanning_set(C)).U
    return U @ U.T


def gram_schmidt(C: ArrayLike) -> Array:
    """Orthonormal columns `(N, rank)` with the span of `C`, built from left to right.

    A column that depends on those before it is dropped.

    >>> gram_schmidt([[3, 6, 1], [4, 8, 0]])
    array([[ 0.6,  0.8],
           [ 0.8, -0.6]])
    """
    span = span_of(_as_spanning_set(C))
    Q = span.unit[:, independent_columns(span)]
    for k in range(Q.shape[1]):
        earlier, q = Q[:, :k], Q[:, k]
        # The second pass removes the rounding error of the first.
        for _ in range(2):
            q = q - earlier @ (earlier.T @ q)
            q = q / np.linalg.norm(q)
        Q[:, k] = q
    return Q


def cost(C: ArrayLike, x: ArrayLike, W: ArrayLike) -> Array:
    """The least-squares cost `|C w - x|²` of one point, for weights `(K,)` or each row of `(P, K)`.

    >>> cost([[2, 1], [1, 2]], [3, 3], [[0, 0], [1, 1]])
    array([18.,  0.])
    """
    C = _as_spanning_set(C)
    residual = decode(C, W) - _as_vector(x, "x", len(C), "row")
    return np.sum(residual**2, axis=-1)


def reconstruction_error(C: ArrayLike, X: ArrayLike) -> float:
    """The squared distance from a point to its projection, averaged over the points.

    >>> reconstruction_error([[1], [0]], [[5, 1], [7, 3]])
    5.0
    """
    residual = project(C, X) - as_floats(X, "X")
    return float(np.mean(np.sum(residual**2, axis=-1)))


def coordinate_descent(
    C: ArrayLike, x: ArrayLike, steps: int = 20, start: ArrayLike | None = None
) -> Array:
    """The `(steps + 1, K)` weights visited when each step makes one weight, in turn, its best.

    The path begins at `start`, or at zero.

    >>> coordinate_descent([[1, 1], [0, 1]], [3, 1], steps=2)
    array([[0. , 0. ],
           [3. , 0. ],
           [3. , 0.5]])
    """
    C, x, path = _begin_descent(C, x, steps, start)
    span = span_of(C)
    for step, w in enumerate(path[:-1]):
        k = step % len(w)
        path[step + 1] = w
        if span.lengths[k] > 0:
            path[step + 1, k] += span.unit[:, k] @ (x - C @ w) / span.lengths[k]
    return path


def gradient_descent(
    C: ArrayLike,
    x: ArrayLike,
    steps: int = 20,
    start: ArrayLike | None = None,
    step_size: float | None = None,
) -> Array:
    """The `(steps + 1, K)` weights visited by stepping against the gradient `2 Cᵀ(C w - x)`.

    The default step size is half the largest stable one, so the cost never rises. Too large
    a step size diverges, and the path then ends early, before its cost overflows.

    >>> gradient_descent([[1, 0], [0, 1]], [4, 8], steps=2, step_size=0.25)
    array([[0., 0.],
           [2., 4.],
           [3., 6.]])
    """
    C, x, path = _begin_descent(C, x, steps, start)
    # Divided by its greatest stretch, C is of size 1 and nothing below overflows.
    stretch = float(np.linalg.norm(C, 2)) or 1.0
    rate = 0.5 if step_size is None else as_number(step_size, "step_size") * stretch * stretch
    C, x = C / stretch, x / stretch
    with np.errstate(over="ignore", invalid="ignore"):
        for step, w in enumerate(path[:-1]):
            path[step + 1] = w - rate * 2 * C.T @ (C @ w - x)
            if rate > 1 and not np.abs(path[step + 1]).max() * max(stretch, 1) < 1e100:
                return path[: step + 1]
    return path


def _begin_descent(
    C: ArrayLike, x: ArrayLike, steps: int, start: ArrayLike | None
) -> tuple[Array, Array, Array]:
    C = _as_spanning_set(C)
    if C.shape[1] == 0:
        raise ValueError("C has no columns, so there are no weights. Pass at least one vector.")
    path = np.zeros((as_count(steps, "steps", 0, MAX_STEPS) + 1, C.shape[1]))
    if start is not None:
        path[0] = _as_vector(start, "start", C.shape[1], "column")
    return C, _as_vector(x, "x", len(C), "row"), path


def _apply(matrix: Array, rows: Array, name: str) -> Array:
    """`matrix @ row` for each row, refusing rows that hold NaN or infinity."""
    with np.errstate(invalid="ignore"):
        result = matrix @ rows.T
    # One NaN in a row spoils every number made from it, so the first stands in for them all.
    if len(result) == 0 or not np.isfinite(result[0]).all():
        require_finite(rows, name)
    return result.T


def _as_spanning_set(C: ArrayLike) -> Array:
    C = as_floats(C, "C")
    if C.ndim not in (1, 2) or len(C) == 0:
        raise ValueError(
            f"C has shape {C.shape}. Pass one vector per column, shape (N, K), "
            "as np.column_stack([c1, c2]) gives."
        )
    require_finite(C, "C")
    return C[:, None] if C.ndim == 1 else C


def _as_rows(values: ArrayLike, name: str, length: int, part_of_C: str) -> Array:
    rows = as_floats(values, name)
    if rows.ndim not in (1, 2) or rows.shape[-1] != length:
        raise ValueError(
            f"{name} has shape {rows.shape} but needs one number for each {part_of_C} of C: "
            f"shape ({length},), or (P, {length}) for many. "
            f"Put the vectors in the columns of C and the points in the rows of {name}."
        )
    if rows.ndim == 2 and len(rows) == 0:
        raise ValueError(f"{name} is empty (shape {rows.shape}). Pass at least one row.")
    return rows


def _as_vector(values: ArrayLike, name: str, length: int, part_of_C: str) -> Array:
    vector = as_floats(values, name)
    if vector.shape != (length,):
        raise ValueError(
            f"{name} has shape {vector.shape}. "
            f"Pass one number for each {part_of_C} of C, shape ({length},)."
        )
    require_finite(vector, name)
    return vector
