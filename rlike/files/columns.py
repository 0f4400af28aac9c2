"""Gives a column of text its R type, and a frame its row names."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.base.conversion import FLAG_WORDS
from rlike.core.conditions import listed
from rlike.core.types import Array, Floats
from rlike.files.spreadsheets import unguarded
from rlike.values.atoms import NA, bare, kind_of, texts
from rlike.values.factors import coded
from rlike.values.labels import from_one

CLASSES = ("logical", "integer", "numeric", "double", "character", "factor", "Date", "POSIXct", "NULL")

_FLAGS = {"T": 1.0, "TRUE": 1.0, "F": 0.0, "FALSE": 0.0}
_EXPECTED = {"logical": "a logical", "integer": "an integer", "numeric": "a real", "double": "a real"}
_LARGEST_INTEGER = 2**31 - 1
_INTEGERS = re.compile(r"[-+0-9 \t\n]*")


class Notation(NamedTuple):
    """How a file writes its values."""

    dec: str
    na_strings: frozenset[str]
    try_logical: bool = True


def typed(cells: Sequence[str], notation: Notation, asked: str | None = None) -> Any:
    """The cells as the class asked for, or else as the first of logical, integer, double and text to fit."""
    if asked in ("character", "factor", "Date", "POSIXct"):
        text = _text(cells, notation)
        if asked == "factor":
            return coded(text).as_factor()
        return text if asked == "character" else dates(text)
    values = _parsed(cells, notation, asked)
    if values is None and asked:
        wrong = next(cell for cell in cells if _parsed([cell], notation, asked) is None and cell.strip())
        raise ValueError(f"scan() expected '{_EXPECTED[asked]}', got '{wrong}'")
    return _text(cells, notation) if values is None else values


def _parsed(cells: Sequence[str], notation: Notation, asked: str | None) -> Any:
    if asked:
        cells = [cell.strip() for cell in cells]
    gaps = notation.na_strings
    first = next((cell for cell in cells if cell not in gaps and cell.strip()), None)
    if asked == "logical" or (not asked and notation.try_logical and (first is None or first in _FLAGS)):
        known = (FLAG_WORDS if asked else _FLAGS) | dict.fromkeys(gaps, NA)
        flags = [known.get(cell) if cell.strip() else NA for cell in cells]
        return None if None in flags else logicals(np.array(flags, np.float64))
    if first is not None and _floats([first], first, notation.dec) is None:
        return None
    joined = "\n".join(cells)
    values = _floats(cells, joined, notation.dec) if gaps.isdisjoint(cells) else None
    if values is None:
        cells = ["" if cell in gaps or cell.isspace() else cell for cell in cells]
        joined = "\n".join(cells)
        if (values := _floats([cell or "nan" for cell in cells], joined, notation.dec)) is None:
            return None
    if asked in ("numeric", "double"):
        return values
    # R reads "1 " as a double.
    if _INTEGERS.fullmatch(joined) and " \n" not in joined + "\n" and fits_integers(values):
        return integers(values)
    return None if asked else values


def _floats(cells: Sequence[str], joined: str, dec: str) -> Floats | None:
    # Python would also read 1_000, and the digits of other scripts.
    if "_" in joined or not joined.isascii() or (dec != "." and "." in joined):
        return None
    try:
        return np.array(cells if dec == "." else [cell.replace(dec, ".") for cell in cells], np.float64)
    except ValueError:
        return None


def _text(cells: Sequence[str], notation: Notation) -> Any:
    values: Sequence[Any] = [unguarded(cell) for cell in cells] if "'" in "".join(cells) else cells
    if not notation.na_strings.isdisjoint(values):
        values = [NA if cell in notation.na_strings else cell for cell in values]
    return pd.array(values, dtype=pd.StringDtype(na_value=np.nan))


def fits_integers(values: Array) -> bool:
    least, most = np.fmin.reduce(values, initial=0), np.fmax.reduce(values, initial=0)
    return bool(least >= -_LARGEST_INTEGER and most <= _LARGEST_INTEGER)


def integers(values: Array) -> Any:
    """Whole numbers, with NaN for a gap, as an integer column."""
    if values.dtype.kind == "i" or not (gaps := np.isnan(values)).any():
        return values.astype(np.int64, copy=False)
    return pd.arrays.IntegerArray(np.where(gaps, 0, values).astype(np.int64), gaps)


def logicals(values: Floats) -> Any:
    """Zeros and ones, with NaN for a gap, as a logical column."""
    gaps = np.isnan(values)
    return pd.arrays.BooleanArray(values == 1, gaps) if gaps.any() else values == 1


def dates(text: Any) -> Any:
    """Dates and times written with the year first."""
    cells = pd.Index(text).str.strip()
    values = pd.to_datetime(cells, format="ISO8601", errors="coerce")
    if len(wrong := cells[values.isna() & cells.notna() & (cells != "")]):
        raise ValueError(f"character string is not in a standard unambiguous format: '{wrong[0]}'")
    return values.array


def row_labels(values: Any) -> pd.Index:
    """Values as row names. Whole numbers stay numbers, so that `.loc` takes what is printed."""
    if pd.isna(bare(values)).any():
        raise ValueError("missing values in 'row.names' are not allowed")
    if kind_of(values) == "integer":
        labels = pd.Index(bare(values))
    else:
        labels = pd.Index(texts(values), dtype="str")
        if all(re.fullmatch(r"0|-?[1-9][0-9]{0,14}", label) for label in labels):
            labels = labels.astype(np.int64)
    if not labels.is_unique:
        repeated = listed(labels[labels.duplicated()].unique())
        raise ValueError(f"duplicate 'row.names' are not allowed: {repeated}")
    return from_one(len(labels)) if labels.equals(from_one(len(labels))) else labels
