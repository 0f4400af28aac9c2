"""Arguments that many of R's functions read in the same way."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.conditions import listed
from rlike.core.dispatch import public
from rlike.core.types import Array, Floats
from rlike.values.atoms import BARE_TYPES, Kind, Whole, bare, categorical_of, kind_of, number, numbers
from rlike.values.frames import Matrix, dimnames_of
from rlike.values.labels import has_automatic_labels
from rlike.values.lists import RList
from rlike.values.vectors import Vector

BLOCK = 1 << 13  # as many numbers as stay in the cache, and too few for BLAS to wake its threads
_VECTORS = (np.ndarray, float, int, str, pd.Series)


def count(x: Any, name: str) -> int:
    """A length or a number of repeats. As in R, a fraction is cut off."""
    value = number(x, name)
    if not 0 <= value < 2**40:
        raise ValueError(f"invalid '{name}' argument: {value:g} is not a count")
    return int(value)


def digits_of(digits: Any) -> int | None:
    """A number of significant digits, if one is given."""
    if digits is not None and not 1 <= number(digits, "digits") <= 22:
        raise ValueError(f"invalid value {digits} for 'digits' argument: it is from 1 to 22")
    return None if digits is None else count(digits, "digits")


def is_list(x: object) -> bool:
    """Whether R would hold `x` as a list. A data frame is not counted."""
    return not isinstance(x, _VECTORS) and isinstance(x, (RList, Mapping))  # the second test is slow


def is_data_frame(x: object) -> bool:
    return isinstance(x, pd.DataFrame) and not isinstance(x, Matrix)


def is_plain(x: object) -> bool:
    """Whether `x` holds numbers or flags in just the type that R has for them, so that it needs no checks."""
    if type(x) is Vector or type(x) is np.ndarray:
        return x.dtype in BARE_TYPES
    dtype = x.dtype if isinstance(x, pd.Series) and not isinstance(x, Whole) else None
    return isinstance(dtype, np.dtype) and dtype in BARE_TYPES


def is_text_column(x: object) -> bool:
    """Whether pandas holds `x` as text, which it can search without making a Python string of each word."""
    return isinstance(x, pd.Series) and isinstance(x.dtype, pd.StringDtype)


def row_names_of(x: Any) -> pd.Index | None:
    """The row names that `x` has as a matrix. A frame whose rows are merely numbered has none."""
    return None if is_data_frame(x) and has_automatic_labels(x) else dimnames_of(x)[0]


def flat(x: Any) -> Array:
    """The bare values of `x`, column by column."""
    return bare(x).ravel("F")


def sample_of(x: Any, na_rm: bool = False, name: str = "x") -> Floats:
    """The numbers in `x`, in one dimension."""
    values = numbers(x, name).ravel("F")
    return values.compress(values == values) if na_rm and has_gaps(values) else values


def has_gaps(values: Floats) -> bool:
    """Whether any of these numbers is missing."""
    return bool(np.count_nonzero(np.isnan(values)))


def numeric_values(frame: pd.DataFrame, complaint: str) -> Floats:
    """The columns of a frame as a matrix. If some hold no numbers, their names follow the complaint."""
    dtypes = frame.dtypes.tolist()
    if all(dtype.kind in "fiub" for dtype in dtypes):
        is_nullable = not all(isinstance(dtype, np.dtype) for dtype in dtypes)
        return frame.to_numpy(np.float64, na_value=np.nan) if is_nullable else frame.to_numpy(np.float64)
    if others := [name for name, x in frame.items() if kind_of(x) in ("character", "factor", "date")]:
        raise TypeError(f"{complaint}: {listed(others)}; select the others first")
    return numbers(frame)


def factor_codes(factor: pd.Categorical) -> Floats:
    """The codes that R gives a factor's elements: from 1, and `NA` where missing."""
    codes = factor.codes + 1.0
    codes[codes == 0] = np.nan
    return codes


def without_levels(x: Any) -> Any:
    """A factor as its codes, which is how R reads it among other values; anything else as it is."""
    factor = categorical_of(x)
    return x if factor is None else factor_codes(factor)


def common_kind(values: Iterable[Any]) -> Kind:
    """The type that holds all the values. A lone `NA` fits any."""
    kinds = {kind_of(x) for x in values if not (isinstance(x, float) and x != x)}
    if "character" in kinds:
        return "character"
    if "date" in kinds and len(kinds) > 1:
        raise TypeError("dates cannot stand among numbers; as_numeric() gives the days since 1970")
    return kinds.pop() if len(kinds) == 1 else "integer" if kinds == {"integer", "logical"} else "double"


def recycled(values: Array, length: int) -> Array:
    """A vector repeated or cut to `length`."""
    if len(values) >= length:
        return values[:length]
    if len(values) == 0:
        raise ValueError("attempt to replicate an empty vector")
    return tiled(values, -(-length // len(values)))[:length]


def tiled(values: Array, times: int) -> Array:
    """A vector so many times over."""
    return values[None].repeat(times, 0).ravel()


def of_one_argument(
    function: Callable[[Any], Any], name: str, meaning: str, takes: str, example: str, shown: str
) -> Callable[[Any], Any]:
    """Publish one of a family of functions of `x`, under its own name and docstring."""
    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"""{meaning}.

    Parameters
    ----------
    x
        {takes}

    Examples
    --------
    >>> {name}({example})
    {shown}
    """
    return public(function)
