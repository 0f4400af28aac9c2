"""What R calls each kind of value."""

from typing import Any

import numpy as np

from rlike.base.predicates import class_
from rlike.core.dispatch import public
from rlike.core.records import Record
from rlike.tabular.arguments import has_parts
from rlike.values.atoms import bare, kind_of, missing
from rlike.values.frames import Matrix
from rlike.values.vectors import is_function

_IMPLICIT = {"NULL", "logical", "integer", "numeric", "character", "matrix", "array", "list", "function"}


def mode_of(x: Any) -> str:
    """R's `mode`."""
    if x is None or is_function(x):
        return "NULL" if x is None else "function"
    if has_parts(x) or isinstance(x, Record):
        return "list"
    return kind if (kind := kind_of(x)) in ("logical", "character") else "numeric"


def stated_class(x: Any) -> str | None:
    """The first class that R keeps in an attribute. A plain vector, matrix or list has none."""
    if (first := bare(class_(x))[0]) == "Date":
        return first if are_whole_days(x) else "POSIXct"
    return None if first in _IMPLICIT else first


def are_whole_days(dates: Any) -> bool:
    moments = bare(dates)
    return bool(((moments == moments.astype("M8[D]")) | missing(moments)).all())


@public
def is_matrix(x: Any) -> bool:
    """Whether `x` is a matrix or a two-way table. A data frame is not.

    Examples
    --------
    >>> is_matrix(diag(2)), is_matrix(data("cars"))
    (True, False)
    """
    return isinstance(x, Matrix | np.ndarray) and x.ndim == 2
