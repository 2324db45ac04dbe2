"""Argument checks shared by the kernels. Every error names the argument and the cure."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def as_floats(values: ArrayLike, name: str) -> Array:
    """`values` as a float array: float32 stays as it is, all else becomes float64."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"it holds {array.dtype}")
        return array if array.dtype == np.float32 else array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must hold real numbers only, in rows of equal length ({error}). "
            "Leave out text columns and fill or drop incomplete rows."
        ) from None


def require_finite(array: Array, name: str) -> None:
    finite = np.isfinite(array)
    if not finite.all():
        where = [int(i) for i in np.unravel_index(finite.argmin(), array.shape)]
        kind = "NaN" if np.isnan(array[tuple(where)]) else "infinity"
        raise ValueError(f"{name} holds {kind}, first at {name}{where}. Drop or fill those values.")


def as_points(values: ArrayLike, name: str = "X", features: int | None = None) -> Array:
    """A finite, non-empty `(P, N)` float array, with `N == features` if that is given."""
    array = as_floats(values, name)
    if array.size == 0:
        raise ValueError(
            f"{name} is empty (shape {array.shape}). Pass at least one row and one column."
        )
    if array.ndim != 2:
        raise ValueError(
            f"{name} must have one point per row, shape (P, N), but has shape {array.shape}. "
            f"Use {name}.reshape(1, -1) for one point or {name}.reshape(-1, 1) for one feature."
        )
    if features is not None and array.shape[1] != features:
        raise ValueError(
            f"{name} has {array.shape[1]} columns where {features} are needed. "
            "Pass one point per row, with the same features in the same order."
        )
    require_finite(array, name)
    return array


def column_names(X: object) -> list[object]:
    """A DataFrame's, and none for anything else."""
    return list(getattr(X, "columns", []))


def require_columns(X: object, trained_on: list[object]) -> None:
    if trained_on and column_names(X) not in ([], trained_on):
        raise ValueError(
            f"X has other columns than in training, or a new order. Pass X[{trained_on}]."
        )


def as_count(value: object, name: str, low: int = 1, high: int | None = None) -> int:
    """A whole number from `low` to `high`."""
    if isinstance(value, Integral) and low <= int(value) and (high is None or int(value) <= high):
        return int(value)
    allowed = f"of at least {low}" if high is None else f"from {low} to {high:,}"
    raise ValueError(f"{name} is {value!r}. Pass a whole number {allowed}.")


def as_number(value: object, name: str, low: float = 0, high: float = np.inf) -> float:
    """A finite number from `low` to `high`."""
    if isinstance(value, Real) and math.isfinite(value) and low <= float(value) <= high:
        return float(value)
    allowed = f"of at least {low:g}" if high == np.inf else f"from {low:g} to {high:g}"
    raise ValueError(f"{name} is {value!r}. Pass a finite number {allowed}.")


def require_choice(value: object, name: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name} is {value!r}. Pass {' or '.join(map(repr, choices))}.")
