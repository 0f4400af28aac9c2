"""Whether two values are the same: exactly, or up to rounding."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import flat, is_data_frame, is_list, is_text_column, sample_of
from rlike.base.combining import length, names
from rlike.base.predicates import class_, is_atomic
from rlike.core.dispatch import public
from rlike.printing.numbers import format_number
from rlike.printing.text import counted
from rlike.values.arrays import axes_of
from rlike.values.atoms import bare, categorical_of, kind_of, missing, texts
from rlike.values.factors import coded
from rlike.values.lists import pairs_of
from rlike.values.series import names_of
from rlike.values.vectors import vector

_MODES = {"integer": "numeric", "double": "numeric"}


def _mode(x: Any) -> str:
    if is_list(x) or is_data_frame(x):
        return "list"
    return _MODES.get(kind := kind_of(x), kind) if is_atomic(x) else str(flat(class_(x))[0])


def _are_copies(first: Any, second: Any) -> bool:
    """Whether pandas can tell, without writing them out, that two axes or columns hold the same."""
    if isinstance(first, pd.Index) and isinstance(second, pd.Index):
        return first.dtype == second.dtype and first.equals(second)
    return is_text_column(first) and is_text_column(second) and first.array.equals(second.array)


def _attributes(x: Any) -> dict[str, Any]:
    """What R keeps beside the values, apart from names."""
    if is_data_frame(x):
        return {"row.names": texts(x.index).tolist()}
    if categorical_of(x) is not None:
        return {"levels": coded(x)[1:]}
    if getattr(x, "ndim", 1) == 1:
        return {}
    return {"dim": x.shape, "dimnames": [None if k is None else texts(k).tolist() for k in axes_of(x)]}


def _name_differences(target: Any, current: Any) -> list[str]:
    if _are_copies(names_of(target), names_of(current)):
        return []
    first, second = names(target), names(current)
    if first is None and second is None:
        return []
    if first is None or second is None:
        has, lacks = ("target", "current") if second is None else ("current", "target")
        return [f"names for {has} but not for {lacks}"]
    return [f"Names: {text}" for text in _value_differences(first, second, 0)]


def _differences(
    target: Any, current: Any, tolerance: float, attributes: bool, with_names: bool
) -> list[str]:
    if not (is_atomic(target) or _mode(target) == "list"):
        return [] if target is current else ["target and current are not the same object"]
    if (mode := _mode(target)) != _mode(current):
        return [f"Modes: {mode}, {_mode(current)}", f"target is {mode}, current is {_mode(current)}"]
    found = _name_differences(target, current) if attributes and with_names else []
    are_frames = is_data_frame(target) and is_data_frame(current)
    if attributes and not (are_frames and _are_copies(target.index, current.index)):
        first, second = _attributes(target), _attributes(current)
        differing = [name for name in first | second if first.get(name) != second.get(name)]
        found += [f'Attributes: < Component "{name}" differs >' for name in differing]
    if mode != "list":
        return found + _value_differences(target, current, tolerance)
    if length(target) != length(current):
        found.append(
            f"Length mismatch: comparison on first {min(length(target), length(current))} components"
        )
    parts = (x.items() if is_data_frame(x) else pairs_of(x) for x in (target, current))
    for place, ((name, a), (other, b)) in enumerate(zip(*parts, strict=False), 1):
        tag = f'"{name}"' if name and name == other else place
        found += [
            f"Component {tag}: {text}" for text in _differences(a, b, tolerance, attributes, with_names)
        ]
    return found


def _value_differences(target: Any, current: Any, tolerance: float) -> list[str]:
    if _are_copies(target, current):
        return []
    a, b, mode = flat(target), flat(current), _mode(target)
    if len(a) != len(b):
        lengths = f"({len(a)}, {len(b)}) differ"
        return [f"Numeric: lengths {lengths}" if mode == "numeric" else f"Lengths {lengths}"]
    gaps_a, gaps_b = missing(a), missing(b)
    if np.count_nonzero(gaps_a != gaps_b):
        return [f"'is.NA' value mismatch: {gaps_b.sum()} in current {gaps_a.sum()} in target"]
    unequal = (a != b) & ~gaps_a
    if not (n_unequal := int(np.count_nonzero(unequal))):
        return []
    if mode != "numeric":
        noun = "element" if mode == "logical" else "string"
        return [counted(n_unequal, f"{noun} mismatch", f"{noun} mismatches")]
    a, b = (sample_of(x if n_unequal == len(x) else x.compress(unequal)) for x in (a, b))
    gap, size = np.abs(a - b).sum() / n_unequal, np.abs(a).sum() / n_unequal
    is_relative = math.isfinite(size) and size > tolerance
    gap = gap / size if is_relative else gap
    if gap <= tolerance:
        return []
    return [f"Mean {'relative' if is_relative else 'absolute'} difference: {format_number(gap)}"]


@public
def all_equal(
    target: Any,
    current: Any,
    tolerance: float = 1.5e-8,
    check_attributes: bool = True,
    check_names: bool = True,
) -> Any:
    """True if two values agree up to rounding; otherwise text that says how they differ.

    Parameters
    ----------
    target, current
        Vectors, matrices, data frames or lists.
    tolerance : float
        The greatest mean relative difference that counts as none.
    check_attributes, check_names : bool
        Whether shapes, levels and labels must agree, and whether names must.

    Examples
    --------
    >>> all_equal(1, 1.1)
    [1] "Mean relative difference: 0.1"
    """
    found = _differences(target, current, tolerance, check_attributes, check_names)
    return vector(found) if found else True


@public
def identical(x: Any, y: Any) -> bool:
    """Whether two values have exactly the same elements, names and shape. 1 and 1.0 are the same.

    Parameters
    ----------
    x, y
        Any values.

    Examples
    --------
    >>> identical(c(1, NA), c(1, NA))
    True
    """
    return is_data_frame(x) == is_data_frame(y) and not _differences(x, y, -1, True, True)


@public
def isTRUE(x: Any) -> bool:
    """Whether a value is one true flag, and not missing, text or a longer vector.

    Parameters
    ----------
    x
        Any value, such as the result of `all_equal`.

    Examples
    --------
    >>> isTRUE(all_equal(1, 1.1))
    False
    """
    return is_atomic(x) and bare(x).dtype == bool and flat(x).tolist() == [True]
