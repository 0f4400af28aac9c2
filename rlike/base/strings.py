"""Building and measuring text."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.arguments import has_gaps, is_data_frame, is_list, is_text_column, recycled
from rlike.base.conversion import as_character
from rlike.base.words import by_word, combinations
from rlike.core.dispatch import public
from rlike.core.types import Array
from rlike.values.atoms import NA, as_text, categorical_of, kind_of, numbers, texts
from rlike.values.shapes import like
from rlike.values.vectors import simplified


def _written(x: Any) -> Array:
    return texts(as_character(x) if is_list(x) or is_data_frame(x) else x).ravel("F")


def _joined(columns: list[list[Any]], sep: str, collapse: str | None) -> Any:
    rows = (
        columns[0]
        if len(columns) == 1 and collapse is not None
        else map(sep.join, zip(*columns, strict=True))
    )
    return simplified(np.fromiter(rows, object)) if collapse is None else collapse.join(rows)


@public
def paste(*values: Any, sep: str = " ", collapse: str | None = None) -> Any:
    """Join values as text, element by element. Shorter vectors are recycled.

    Parameters
    ----------
    *values
        Values or vectors of any type.
    sep : str
        What goes between the values.
    collapse : str
        If given, what joins the results into one text.

    Examples
    --------
    >>> paste("x", seq(1, 3), sep="_")
    [1] "x_1" "x_2" "x_3"
    """
    if not isinstance(sep, str) or not (collapse is None or isinstance(collapse, str)):
        raise TypeError("invalid separator: sep and collapse are each one text")
    if values and all(isinstance(x, (str, float, int)) for x in values):
        return sep.join([as_text(x) if x == x else "NA" for x in values])
    if collapse is None and (found := combinations(values)) is not None:
        codes, rows = found
        return simplified(np.fromiter(map(sep.join, rows), object).take(codes))
    parts = [_written(x) for x in values]
    size = max(map(len, parts), default=0)
    columns = [recycled(part, size).tolist() if len(part) else [""] * size for part in parts]
    try:
        return _joined(columns, sep, collapse)
    except TypeError:  # some are missing
        return _joined([[x if x == x else "NA" for x in column] for column in columns], sep, collapse)


@public
def paste0(*values: Any, collapse: str | None = None) -> Any:
    """Join values as text with nothing between them.

    Parameters
    ----------
    *values, collapse
        As in `paste`.

    Examples
    --------
    >>> paste0("p = ", 0.25)
    'p = 0.25'
    """
    return paste(*values, sep="", collapse=collapse)


def _each_text(x: Any, function: Callable[[str], Any], dtype: type = object) -> Array:
    def compute(words: Array) -> Array:
        items = words.tolist()
        try:
            return np.fromiter(map(function, items), dtype, len(items))
        except TypeError:  # some are missing
            return np.array([function(text) if text == text else NA for text in items], dtype)

    words = x if kind_of(x) in ("character", "factor") else texts(x)
    results = by_word(compute, words)
    return results.reshape(words.shape, order="F") if getattr(words, "ndim", 1) > 1 else results


@public
def nchar(x: Any) -> Any:
    """The number of characters in each text.

    Parameters
    ----------
    x
        Text, or values to write as text.

    Examples
    --------
    >>> nchar(c("one", "three"))
    [1] 3 5
    """
    if categorical_of(x) is not None:
        raise TypeError("'nchar()' requires a character vector; as_character() gives a factor's labels")
    is_long_column = is_text_column(x) and len(x) > 1000
    counts = numbers(x.str.len()) if is_long_column else _each_text(x, len, float)
    return like(x, counts if has_gaps(counts) else counts.astype(np.int64))


@public
def toupper(x: Any) -> Any:
    """Text in capitals.

    Parameters
    ----------
    x
        Text or a factor.

    Examples
    --------
    >>> toupper(c("a", "b"))
    [1] "A" "B"
    """
    return like(x, _each_text(x, str.upper))


@public
def tolower(x: Any) -> Any:
    """Text in small letters.

    Parameters
    ----------
    x
        Text or a factor.

    Examples
    --------
    >>> tolower(c("A", "B"))
    [1] "a" "b"
    """
    return like(x, _each_text(x, str.lower))
