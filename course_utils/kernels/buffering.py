"""A setting that speeds up NumPy's arithmetic on arrays the size of a lattice."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np


@contextmanager
def small_buffers() -> Iterator[None]:
    """NumPy copies rows shorter than its buffer before it broadcasts along them."""
    with np.errstate():  # which also restores the buffer size
        np.setbufsize(256)
        yield
