"""Cutting many points into runs that are quick to work on."""

CACHED_NUMBERS = 32_768
SMALL_PRODUCT = 1_000_000  # multiplications, up to which BLAS does not copy its matrices first
NARROWEST = 256  # points, below which the loop takes longer than it saves


def cached_strips(points: int, numbers_each: int) -> list[slice]:
    """Runs of points that are few enough to stay in the processor's cache."""
    return runs(points, max(CACHED_NUMBERS // numbers_each, NARROWEST))


def product_strips(points: int, multiplications_each: int) -> list[slice]:
    """Runs of points whose matrix products are small, or else all the points in one run.

    >>> product_strips(1500, 1000), product_strips(1500, 100_000)
    ([slice(0, 1000, None), slice(1000, 2000, None)], [slice(0, 1500, None)])
    """
    width = SMALL_PRODUCT // multiplications_each
    return runs(points, width) if width >= NARROWEST else [slice(0, points)]


def runs(points: int, width: int) -> list[slice]:
    return [slice(first, first + width) for first in range(0, points, width)]
