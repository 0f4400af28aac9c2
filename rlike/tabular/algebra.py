"""Products, inverses and determinants of matrices."""

from typing import Any

import numpy as np
from scipy.linalg.lapack import dgecon, dgesv

from rlike.core.dispatch import public
from rlike.core.types import Floats
from rlike.printing.numbers import EPSILON
from rlike.tabular.margins import numeric_cells
from rlike.tabular.rows import as_frame
from rlike.values.arrays import axes_of, labelled
from rlike.values.frames import dimnames_of
from rlike.values.products import named_product


def _as_columns(x: Any, name: str) -> Floats:
    values = numeric_cells(as_frame(x), name)
    return values if values.ndim == 2 else values.reshape(-1, 1)


@public
def crossprod(x: Any, y: Any = None) -> Any:
    """`t(x) @ y`, or `t(x) @ x` without `y`. A vector counts as a column.

    Examples
    --------
    >>> crossprod(cbind(one=1, x=c(1, 2, 3)))
        one  x
    one   3  6
    x     6 14
    """
    a = _as_columns(x, "x")
    b = a if y is None else _as_columns(y, "y")
    return named_product(a.T, b, dimnames_of(x)[1], dimnames_of(x if y is None else y)[1])


@public
def tcrossprod(x: Any, y: Any = None) -> Any:
    """`x @ t(y)`, or `x @ t(x)` without `y`. A vector counts as a column.

    Examples
    --------
    >>> tcrossprod(c(1, 2))
         [,1] [,2]
    [1,]    1    2
    [2,]    2    4
    """
    a = _as_columns(x, "x")
    b = a if y is None else _as_columns(y, "y")
    return named_product(a, b.T, dimnames_of(x)[0], dimnames_of(x if y is None else y)[0])


@public
def solve(a: Any, b: Any = None, tol: float = EPSILON) -> Any:
    """The solution `x` of `a @ x == b`, or the inverse of `a`.

    Parameters
    ----------
    a
        A square matrix.
    b
        A vector, or a matrix with a column for each system.
    tol : float
        The least reciprocal condition number that is not taken for singular.

    Examples
    --------
    >>> solve(matrix(c(2, 0, 1, 4), 2), c(4, 8))
    [1] 1 2
    """
    square = _as_columns(a, "a")
    n = len(square)
    if square.shape[1] != n or n == 0:
        raise ValueError(f"'a' ({n} x {square.shape[1]}) must be square")
    right = np.eye(n) if b is None else numeric_cells(as_frame(b), "b")
    if len(right) != n:
        raise ValueError(f"'b' ({len(right)} x {right[:1].size}) must be compatible with 'a' ({n} x {n})")
    rows, columns = dimnames_of(a)
    return labelled(_solved(square, right, tol), [columns, rows] if b is None else [columns, *axes_of(b)[1:]])


def _solved(square: Floats, right: Floats, tol: float) -> Floats:
    advice = "; a row or column is a combination of the others"
    factors, _, solution, zero_pivot = dgesv(square, right)
    if zero_pivot:
        raise np.linalg.LinAlgError(
            f"Lapack routine dgesv: system is exactly singular: U[{zero_pivot},{zero_pivot}] = 0{advice}"
        )
    if np.isfinite(norm := np.linalg.norm(square, 1)) and (condition := dgecon(factors, norm)[0]) < tol:
        raise np.linalg.LinAlgError(
            f"system is computationally singular: reciprocal condition number = {condition:g}{advice}, "
            "or on a very different scale"
        )
    return solution


@public
def det(x: Any) -> float:
    """The determinant of the square matrix `x`.

    Examples
    --------
    >>> print_(det(matrix(c(2, 1, 1, 3), 2)))
    [1] 5
    """
    values = _as_columns(x, "x")
    if values.shape[0] != values.shape[1]:
        raise ValueError(f"'x' must be a square matrix, but it is {values.shape[0]} x {values.shape[1]}")
    return float(np.linalg.det(values))
