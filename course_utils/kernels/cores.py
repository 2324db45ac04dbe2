"""Sharing work among the processor's cores. Threads can, as NumPy lets others run meanwhile."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

Result = TypeVar("Result")

BYTES_PER_THREAD = 2**21  # less is done before a thread has repaid its start
MAX_THREADS = 4  # more only wait for memory, or for their turn in Python

_blas = cache(ThreadpoolController)


def map_on_cores(work: Callable[[int], Result], items: range, total_bytes: int) -> list[Result]:
    """`[work(item) for item in items]`, for independent items that touch `total_bytes` in all.

    >>> map_on_cores(abs, range(-2, 3), total_bytes=10**9)
    [2, 1, 0, 1, 2]
    """
    threads = min(total_bytes // BYTES_PER_THREAD, os.cpu_count() or 1, MAX_THREADS)
    if threads < 2:
        return [work(item) for item in items]

    def share(number: int) -> list[Result]:
        first, last = len(items) * number // threads, len(items) * (number + 1) // threads
        return [work(item) for item in items[first:last]]

    # BLAS's own threads would fight ours for the cores.
    with _blas().limit(limits=1), ThreadPoolExecutor(threads - 1) as pool:
        others = pool.map(share, range(1, threads))
        return [result for results in (share(0), *others) for result in results]
