"""Numbers as captions write them."""

import numpy as np
from numpy.typing import ArrayLike


def written(numbers: ArrayLike) -> str:
    """A point as a caption shows it.

    >>> written([2.0, -1 / 3, -1e-9])
    '(2, −0.33, 0)'
    """
    rounded = np.round(np.asarray(numbers, float), 2) + 0.0
    return f"({', '.join(f'{number:g}' for number in rounded)})".replace("-", "−")


def number(value: float) -> str:
    """One number, as `written` shows it in a point."""
    return written([value]).strip("()")


def percent(share: float) -> str:
    return f"{100 * share:g}%"
