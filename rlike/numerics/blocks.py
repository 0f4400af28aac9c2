"""Runs work on blocks of rows, a share of them on each core."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any
lazy from concurrent.futures import ThreadPoolExecutor

import numpy as np
lazy from threadpoolctl import ThreadpoolController

from rlike.core.types import Floats

CACHED_ROWS = 32768
HEAVY_CELLS = 2_000_000  # one light pass over fewer numbers is over before threads have started
_MOST_WORKERS = 8


def row_blocks(n_rows: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, n_rows)) for start in range(0, n_rows, size)]


def in_shares[T, U](task: Callable[[Sequence[T]], U], items: Sequence[T]) -> list[U]:
    """The results of `task` on consecutive shares of the items, in order.

    NumPy lets go of the interpreter while it computes, so threads do run side by side.
    """
    workers = min(os.process_cpu_count() or 1, _MOST_WORKERS, len(items))
    if workers < 2:
        return [task(items)]

    def quietly(worker: int) -> U:
        with np.errstate(all="ignore"):
            return task(items[worker * len(items) // workers : (worker + 1) * len(items) // workers])

    with one_blas_thread(), ThreadPoolExecutor(workers) as pool:
        return list(pool.map(quietly, range(workers)))


def each[T, U](task: Callable[[T], U], items: Sequence[T], *, is_heavy: bool) -> Iterable[U]:
    """`map`, spread over the cores if each item is heavy enough to pay for it."""
    if not is_heavy:
        return map(task, items)
    return [result for share in in_shares(lambda part: list(map(task, part)), items) for result in share]


def by_blocks(function: Callable[..., Floats], *vectors: Floats) -> Floats:
    """A function that treats each row by itself. In blocks, its intermediate values stay in the cache."""
    if len(vectors[0]) <= 4 * CACHED_ROWS:
        return function(*vectors)
    result = np.empty(len(vectors[0]))

    def fill(blocks: Sequence[slice]) -> None:
        for block in blocks:
            result[block] = function(*(vector[block] for vector in vectors))

    in_shares(fill, row_blocks(len(result), CACHED_ROWS))
    return result


def one_blas_thread() -> Any:
    """A context for small steps, in which BLAS's threads would mostly wait for each other."""
    return _blas().limit(limits=1, user_api="blas")


@cache
def _blas() -> Any:
    return ThreadpoolController()
