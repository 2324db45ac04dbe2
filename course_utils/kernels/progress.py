"""A progress bar for training, shown only once it has taken a second."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from tqdm import tqdm

PATIENCE = 1.0  # seconds


@contextmanager
def progress_bar(total: int | None, unit: str) -> Iterator[Callable[[int], None]]:
    """Yields a function to tell how many more units are done."""
    # tqdm can wait by itself, but making one takes as long as a step of a small fit.
    bar, done, due = None, 0, monotonic() + PATIENCE

    def advance(count: int) -> None:
        nonlocal bar, done
        done += count
        if bar is not None:
            bar.update(count)
        elif monotonic() >= due:
            bar = tqdm(total=total, initial=done, desc="Training", unit=f" {unit}s", leave=False)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.close()
