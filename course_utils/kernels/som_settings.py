"""A map's settings: their defaults, their limits and their checks."""

from typing import Any

import numpy as np

from course_utils.kernels.arguments import Array, as_count, as_number

MAX_SIDE = 2_000
MAX_NODES = 250_000
MAX_WEIGHTS = 20_000_000  # nodes times features: 160 MB
MAX_EPOCHS = 100_000
MAX_VALUE = 1e100  # squared distances stay finite


def as_shape(shape: object) -> tuple[int, int]:
    sides = _as_pair(shape, "shape", "(rows, columns), such as (10, 10), or (1, 50) for a chain")
    rows, columns = (as_count(n, f"shape[{i}]", high=MAX_SIDE) for i, n in enumerate(sides))
    if rows * columns > MAX_NODES:
        raise ValueError(
            f"shape {(rows, columns)} has {rows * columns:,} nodes. Pass at most {MAX_NODES:,}."
        )
    return rows, columns


def as_schedule(ends: object, name: str, high: float) -> tuple[float, float]:
    pair = _as_pair(ends, name, "(start, end), with the same number twice for no decay")
    start, end = (as_number(n, f"{name}[{i}]", 1e-9, high) for i, n in enumerate(pair))
    return start, end


def default_sigma(shape: tuple[int, int]) -> tuple[float, float]:
    """From half the lattice down to one node: less on a tiny lattice, more on a large one.

    >>> default_sigma((50, 50)), default_sigma((1, 40)), default_sigma((4, 4))
    ((25.0, 2.0), (20.0, 1.0), (2.0, 0.5))
    """
    return max(shape) / 2, max(min(max(shape) / 8, 1.0), min(shape) / 25)


def require_room(shape: tuple[int, int], features: int) -> None:
    weights = shape[0] * shape[1] * features
    if weights > MAX_WEIGHTS:
        raise ValueError(
            f"shape {shape} with the {features:,} columns of X needs {weights:,} weights, and the "
            f"limit is {MAX_WEIGHTS:,}. Pass a smaller shape, or reduce X with pca first."
        )


def require_moderate(array: Array, name: str) -> None:
    if max(float(array.max()), -float(array.min())) > MAX_VALUE:
        raise ValueError(f"{name} holds values beyond ±{MAX_VALUE:g}. Use larger units.")


def _as_pair(value: Any, name: str, cure: str) -> tuple[object, object]:
    if not np.iterable(value) or len(pair := tuple(value)) != 2:
        raise ValueError(f"{name} is {value!r}. Pass {cure}.")
    return pair
