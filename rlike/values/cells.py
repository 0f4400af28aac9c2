"""The elements of any vector as the text that R prints for them."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.printing.numbers import format_numbers
from rlike.printing.text import escaped, quoted
from rlike.values.atoms import Kind, bare, categorical_of, kind_of, levels_of, texts


def cells_of(
    x: Any, digits: int | None = None, *, quote: bool = False, kind: Kind | None = None, na: str | None = None
) -> list[str]:
    """One unpadded cell for each element, column by column. Numbers share their notation."""
    kind = kind or kind_of(x)
    if na is None:
        na = "NA" if quote or kind in ("double", "integer", "logical") else "<NA>"
    if (factor := categorical_of(x)) is not None and len(factor.categories) <= len(factor):
        return np.array([*_text_cells(list(levels_of(factor)), quote, na), na], object)[factor.codes].tolist()
    values = bare(x).ravel("F")
    if values.dtype.kind == "m":
        return [str(item) for item in pd.TimedeltaIndex(values)]
    if kind == "double":
        return format_numbers(values, digits, na=na)
    if kind == "integer" and values.dtype.kind == "i":
        return list(map(str, values.tolist()))
    if kind == "integer":
        return [na if item != item else str(int(item)) for item in values.tolist()]
    if kind == "logical":
        return [na if item != item else "TRUE" if item else "FALSE" for item in values.tolist()]
    return _text_cells(texts(values).tolist(), quote, na)


def _text_cells(items: list[Any], quote: bool, na: str) -> list[str]:
    if _are_plain(items):
        return [f'"{item}"' for item in items] if quote else items
    write = quoted if quote else escaped
    return [write(item) if isinstance(item, str) else na for item in items]


def _are_plain(items: list[Any]) -> bool:
    """Whether all are text that needs no escape."""
    try:
        joined = "".join(items)
    except TypeError:
        return False
    return joined.isprintable() and "\\" not in joined and '"' not in joined


def words_of(x: Any, na: str = "NA") -> list[str]:
    """Each element as `as.character` writes it, column by column, with `na` for a missing one."""
    return [text if isinstance(text, str) else na for text in texts(x).ravel("F").tolist()]


def labels_of(axis: pd.Index) -> list[str]:
    """Names or row labels as text."""
    if axis.dtype.kind in "iu":
        return list(map(str, axis.tolist()))
    labels = axis.__array__().tolist() if isinstance(axis.dtype, pd.StringDtype) else axis.tolist()
    if not {str}.issuperset(map(type, labels)):
        has_tuples = axis.nlevels == 1 and tuple in map(type, labels)
        labels = list(map(str, labels)) if has_tuples else texts(axis).tolist()
    return _text_cells(labels, False, "<NA>")
