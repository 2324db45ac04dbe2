"""Made-up data. The same seed gives the same points."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels.arguments import Array, as_count, as_number, as_points

COLORS = {"red": (1, 0, 0), "green": (0, 1, 0), "blue": (0, 0, 1), "dark blue": (0, 0, 0.5)}
MAX_NUMBERS = 100_000_000


def clouds(
    centers: ArrayLike, count: int = 50, spread: float = 1.0, seed: int | None = 0
) -> tuple[Array, Array]:
    """A round Gaussian cloud of `count` points about each of the `(K, N)` centres.

    Returns `X` of shape `(K * count, N)`, cloud after cloud, and each point's cloud number `y`.
    `spread` is the standard deviation. Moving a centre moves its cloud and changes nothing else.

    >>> X, y = clouds([(0, 0), (5, 5)], count=2)
    >>> X.shape, y.tolist()
    ((4, 2), [0, 0, 1, 1])
    """
    centers = as_points(centers, "centers")
    count = as_count(count, "count", high=MAX_NUMBERS // centers.size)
    y = np.repeat(np.arange(len(centers)), count)
    return _scatter(centers[y], as_number(spread, "spread"), seed), y


def noisy_colors(count: int = 200, noise: float = 0.05, seed: int | None = 0) -> Array:
    """`(count, 3)` colours on 0..1: red, green, blue and dark blue in turn, with Gaussian noise.

    >>> noisy_colors(4, noise=0).tolist()
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0, 0.0, 0.5]]
    """
    count = as_count(count, "count", high=MAX_NUMBERS // 3)
    pure = np.resize(list(COLORS.values()), (count, 3))
    return _scatter(pure, as_number(noise, "noise"), seed).clip(0, 1)


def _scatter(points: Array, spread: float, seed: int | None) -> Array:
    return points + spread * np.random.default_rng(seed).standard_normal(points.shape)
