"""The elements of any vector as the text that R prints for them."""

from typing import Any

import pandas as pd

from rlike.printing.numbers import format_numbers
from rlike.printing.text import escaped, quoted
from rlike.values.atoms import Kind, bare, kind_of, texts


def cells_of(
    x: Any, digits: int | None = None, *, quote: bool = False, kind: Kind | None = None, na: str | None = None
) -> list[str]:
    """One unpadded cell for each element, column by column. Numbers share their notation."""
    kind = kind or kind_of(x)
    values = bare(x).ravel("F")
    if na is None:
        na = "NA" if quote or kind in ("double", "integer", "logical") else "<NA>"
    if values.dtype.kind == "m":
        return [str(item) for item in pd.TimedeltaIndex(values)]
    if kind == "double":
        return format_numbers(values, digits, na=na)
    if kind == "integer":
        return [na if item != item else str(int(item)) for item in values.tolist()]
    if kind == "logical":
        return [na if item != item else "TRUE" if item else "FALSE" for item in values.tolist()]
    write = quoted if quote else escaped
    return [write(item) if isinstance(item, str) else na for item in texts(values).tolist()]


def words_of(x: Any, na: str = "NA") -> list[str]:
    """Each element as `as.character` writes it, column by column, with `na` for a missing one."""
    return [text if isinstance(text, str) else na for text in texts(x).ravel("F").tolist()]


def labels_of(axis: pd.Index) -> list[str]:
    """Names or row labels as text."""
    if axis.dtype.kind in "iu":
        return [str(label) for label in axis.tolist()]
    labels = axis.tolist()
    if not all(type(label) is str for label in labels):
        has_tuples = axis.nlevels == 1 and tuple in map(type, labels)
        labels = list(map(str, labels)) if has_tuples else texts(axis).tolist()
    return [escaped(label) if isinstance(label, str) else "<NA>" for label in labels]
