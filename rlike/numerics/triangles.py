"""Upper triangular factors: R in X = QR, from which everything about a least-squares fit is read."""

import operator
from contextlib import nullcontext
from functools import lru_cache
from typing import Any

import numpy as np
from scipy.linalg import lapack

from rlike.core.types import Flags, Floats, Ints
from rlike.numerics.blocks import one_blas_thread


def triangle_of(columns: Floats) -> Floats:
    """The square factor of a matrix, which is overwritten if it is in Fortran order."""
    n_rows, n_columns = columns.shape
    triangle = np.zeros((n_columns, n_columns))
    if n_rows and n_columns:
        packed = lapack.dgeqrf(columns, lwork=64 * n_columns, overwrite_a=True)[0][:n_columns]
        np.copyto(triangle[:n_rows], packed, where=_upper(n_columns)[:n_rows])
    return triangle


@lru_cache(maxsize=4)
def _upper(size: int) -> Flags:
    return np.tri(size, dtype=bool).T


def with_rows(triangle: Floats, rows: Floats) -> Floats:
    """The factor once more rows are taken in. Both arguments may be overwritten."""
    panel = min(len(triangle), 8 if len(triangle) < 200 else 32)
    return lapack.dtpqrt(0, panel, triangle, rows, overwrite_a=True, overwrite_b=True)[0]


def reflected(packed: Floats, scales: Floats, columns: Floats) -> Floats:
    """Q' times some columns, for a Q in LAPACK's packed form."""
    return lapack.dormqr("L", "T", packed, scales, columns, 64)[0] if len(scales) else columns


def inverse_of(triangle: Floats) -> Floats:
    return lapack.dtrtri(triangle)[0] if len(triangle) else triangle


def solve(triangle: Floats, right: Floats, *, transposed: bool = False) -> Floats:
    return lapack.dtrtrs(triangle, right, trans=int(transposed))[0] if len(triangle) else right


def principal_axes(matrix: Floats) -> tuple[Floats, Floats]:
    """The singular values, and the right singular vectors as rows."""
    # At middling sizes BLAS wakes its threads, which takes far longer than the work.
    with one_blas_thread() if 25 < min(matrix.shape) < 200 else nullcontext():
        return np.linalg.svd(matrix, full_matrices=False)[1:]


def column_lengths(matrix: Floats) -> Any:
    return np.hypot.reduce(matrix, axis=0, initial=0)  # squares could overflow


def row_lengths(matrix: Floats) -> Floats:
    return np.sqrt(np.einsum("ij,ij->i", matrix, matrix))


def without_aliased(triangle: Floats, tolerance: float) -> tuple[Floats, Ints]:
    """Drop each column of which less than `tolerance` is left after the kept ones before it.

    The last column is the response, and stays. Gives the smaller factor and the kept columns.
    """
    n_columns = len(triangle) - 1
    least = [tolerance * length for length in column_lengths(triangle).tolist()[:-1]]
    if all(map(operator.lt, least, map(abs, triangle.diagonal().tolist()), strict=False)):
        return triangle, np.arange(n_columns)
    work = triangle.copy()
    kept: list[int] = []
    for j in range(n_columns + 1):
        rank = len(kept)
        left = work[rank : j + 1, j]
        length = float(column_lengths(left))
        if j < n_columns and length <= least[j]:
            continue
        if j > rank and length > 0:
            mirror = left / length
            mirror[0] += np.copysign(1, mirror[0])
            rest = work[rank : j + 1, j:]
            rest -= np.outer(mirror, mirror @ rest / abs(mirror[0]))
        kept.append(j)
    return np.triu(work[: len(kept), kept]), np.array(kept[:-1], dtype=np.intp)
