"""What R calls each kind of value."""

from typing import Any

import numpy as np

from rlike.base.arguments import is_data_frame
from rlike.core.dispatch import public
from rlike.core.records import Record
from rlike.tabular.arguments import has_parts
from rlike.tabular.rows import as_frame
from rlike.values.arrays import is_any_table
from rlike.values.atoms import Whole, bare, categorical_of, kind_of, missing
from rlike.values.frames import Matrix
from rlike.values.vectors import simplified


def is_function(x: object) -> bool:
    """Positions are callable too, but only so that pandas refuses them."""
    return callable(x) and not isinstance(x, Whole)


def mode_of(x: Any) -> str:
    """R's `mode`."""
    if x is None or is_function(x):
        return "NULL" if x is None else "function"
    if has_parts(x) or isinstance(x, Record):
        return "list"
    return kind if (kind := kind_of(x)) in ("logical", "character") else "numeric"


def stated_classes(x: Any) -> list[str]:
    """The classes that R keeps in an attribute. A plain vector, matrix or list has none."""
    if is_data_frame(x):
        return ["data.frame"]
    if is_any_table(x):
        return ["table"]
    if (factor := categorical_of(x)) is not None:
        return ["ordered", "factor"] if factor.ordered else ["factor"]
    if mode_of(x) == "numeric" and kind_of(x) == "date":
        return ["Date"] if are_whole_days(x) else ["POSIXct", "POSIXt"]
    return [type(x).__name__] if isinstance(x, Record) and not has_parts(x) else []


def are_whole_days(dates: Any) -> bool:
    moments = bare(dates)
    return bool(((moments == moments.astype("M8[D]")) | missing(moments)).all())


@public
def class_(x: Any) -> Any:
    """The class that R gives the value `x`. A fit gives the name of its Python class.

    Examples
    --------
    >>> sapply(data("ToothGrowth"), class_)
          len      supp      dose
    "numeric"  "factor" "numeric"
    """
    x = as_frame(x)
    if not (classes := stated_classes(x)):
        ways, mode = getattr(x, "ndim", 1), mode_of(x)
        is_integer = mode == "numeric" and type(x) is not int and kind_of(x) == "integer"
        classes = ["matrix", "array"][ways > 2 :] if ways > 1 else ["integer" if is_integer else mode]
    return simplified(np.array(classes, object))


@public
def is_matrix(x: Any) -> bool:
    """Whether `x` is a matrix or a two-way table. A data frame is not.

    Examples
    --------
    >>> is_matrix(diag(2)), is_matrix(data("cars"))
    (True, False)
    """
    return isinstance(x, Matrix | np.ndarray) and x.ndim == 2
