"""Reads a long, regular table with pandas' C parser.

The table's first rows, read the ordinary way, tell what each column holds. Anything that pandas
might read otherwise than R raises ValueError, and the caller then reads it all the ordinary way.
"""

import csv
import io
import unicodedata
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from rlike.files.columns import Notation, fits_integers, integers, typed
from rlike.files.fields import Dialect
from rlike.values.atoms import kind_of

# Numbers and text are left to pandas. Any other column is typed here, from its distinct cells.
_Plan = Literal["integer", "double", "text", "other"]


class LongTable(NamedTuple):
    """A table in UTF-8, and what its first lines showed."""

    source: Path | bytes
    lines_above: int
    dialect: Dialect
    notation: Notation
    first_rows: list[Sequence[str]]
    classes: list[str | None]
    fill: bool


def read_long(table: LongTable) -> list[Any]:
    """The typed columns."""
    dialect = table.dialect
    # pandas would take -99.0 for a missing value written -99.
    require(not dialect.strip_white and not any(map(str.isdigit, "".join(table.notation.na_strings))))
    plans = [_plan(*pair, table.notation) for pair in zip(table.first_rows, table.classes, strict=True)]
    parsed = _parsed(table, plans)
    require(len(parsed) == len(plans) and not _has_nul(table.source))
    if late := [place for place, plan in enumerate(plans) if _has_late_text(parsed[place], plan)]:
        plans = ["other" if place in late else plan for place, plan in enumerate(plans)]
        parsed = _parsed(table, plans)
        # Numbers with the other decimal mark may show that the first rows gave the wrong one.
        other_mark = "," if table.notation.dec == "." else "."
        require(not any(other_mark in "".join(parsed[place].dropna().tolist()) for place in late))
    columns = []
    for column, plan, asked in zip(parsed, plans, table.classes, strict=True):
        if plan == "text":
            columns.append(_text(column, dialect))
        else:
            columns.append(_others(column, table, asked) if plan == "other" else _numbers(column, plan))
    require(not _has_empty_row(columns) and (table.fill or not _has_empty_row(columns[-1:])))
    return columns


def require(condition: object) -> None:
    if not condition:
        raise ValueError("the table is not regular")


def _plan(cells: Sequence[str], asked: str | None, notation: Notation) -> _Plan:
    values = typed(cells, notation, asked)
    kind = kind_of(values)
    if kind == "double":
        return "double"
    if asked is None and (kind == "integer" or pd.isna(values).all()):
        return "integer"
    return "text" if kind == "character" == kind_of(typed(cells, notation)) else "other"


def _has_late_text(column: pd.Series, plan: _Plan) -> bool:
    return plan in ("integer", "double") and column.dtype.kind not in "if"


def _parsed(table: LongTable, plans: list[_Plan]) -> list[pd.Series]:
    gaps = list(table.notation.na_strings)
    missing = {"other": [], "text": gaps, "integer": ["", *gaps], "double": ["", "NaN", *gaps]}
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        parsed = pd.read_csv(
            table.source if isinstance(table.source, Path) else io.BytesIO(table.source),
            sep=table.dialect.sep or r"\s+",
            engine="c",
            header=None,
            skiprows=table.lines_above,
            decimal=table.notation.dec,
            quoting=csv.QUOTE_MINIMAL if '"' in table.dialect.quote else csv.QUOTE_NONE,
            dtype={place: object for place, plan in enumerate(plans) if plan == "other"} or None,
            na_values={place: missing[plan] for place, plan in enumerate(plans)},
            keep_default_na=False,
            compression=None,
        )
    return [column for _, column in parsed.items()]


def _has_nul(source: Path | bytes) -> bool:
    with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
        blocks = iter(lambda: file.read(2**17), b"")  # small enough to stay in the cache
        return any(b"\0" in block for block in blocks)


def _numbers(column: pd.Series, plan: _Plan) -> Any:
    values = np.asarray(column.array)
    require(values.dtype.kind in "if")
    is_whole = values.dtype.kind == "i"
    if plan == "integer" and not is_whole:  # pandas holds integers as floats beside a gap
        gaps = np.isnan(values)
        require(not gaps.all())
        is_whole = gaps.any() and (gaps | (values == np.rint(values))).all()
    if plan == "integer" and is_whole and fits_integers(values):
        return integers(values)
    return values.astype(np.float64, copy=False)


def _text(column: pd.Series, dialect: Dialect) -> Any:
    """The column, unless it shows a misread quote or comment, or has an apostrophe to take off."""
    require(isinstance(column.dtype, pd.StringDtype))
    joined = _joined(column.array)
    require(not any(mark.encode() in joined for mark in dialect.quote + dialect.comment + "\n"))
    require(joined.isascii() or unicodedata.is_normalized("NFC", joined.decode()))
    require(b"'" not in joined or not column.str.startswith("'").any())
    return column.array


def _joined(cells: Any) -> bytes:
    """All the cells end to end, in UTF-8. That is how Arrow holds them."""
    if cells.dtype.storage == "pyarrow":
        return b"".join(chunk.buffers()[-1] or b"" for chunk in cells.__arrow_array__().chunks)
    return "".join(cells.dropna().tolist()).encode()


def _others(column: pd.Series, table: LongTable, asked: str | None) -> Any:
    codes, distinct = pd.factorize(column.to_numpy())
    cells, marks = distinct.tolist(), table.dialect.quote + table.dialect.comment + "\r\n"
    joined = "".join(cells)
    require(codes.min() >= 0 and not any(map(joined.__contains__, marks)))
    require(unicodedata.is_normalized("NFC", joined))
    return typed(cells, table.notation, asked)[codes]


def _has_empty_row(columns: list[Any]) -> bool:
    """Whether some row may have nothing in any of these columns."""
    empty = np.ones(len(columns[0]), bool)
    for values in columns:
        empty &= pd.isna(values) | (values == "" if kind_of(values) in ("character", "factor") else False)
        if not empty.any():
            return False
    return True
