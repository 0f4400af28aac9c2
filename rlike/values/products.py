"""R's `%*%`: by position, always giving a matrix, with the names of the outer axes."""

from typing import Any

from rlike.core.types import Floats
from rlike.values.atoms import numbers
from rlike.values.frames import dimnames_of, matrix_of


def matrix_product(left: Any, right: Any) -> Any:
    """The product. A vector stands as a row or a column, whichever fits."""
    a, b = numbers(left, "the left side of @"), numbers(right, "the right side of @")
    if a.ndim == 1:
        a = a[None, :] if len(a) == len(b) else a[:, None]
    if b.ndim == 1:
        b = b[:, None] if len(b) == a.shape[1] else b[None, :]
    return named_product(a, b, dimnames_of(left)[0], dimnames_of(right)[1])


def named_product(a: Floats, b: Floats, rows: Any, columns: Any) -> Any:
    """The product of two bare matrices, under the names given."""
    if a.shape[1] != b.shape[0]:
        raise ValueError(f"non-conformable arguments: cannot multiply shapes {a.shape} and {b.shape}")
    return matrix_of(a @ b, rows, columns)
