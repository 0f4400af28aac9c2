"""Reads a long, regular table with pandas' C parser, in blocks on several threads.

The table's first rows, read the ordinary way, tell which columns hold numbers. Anything that pandas
might read otherwise than R raises ValueError, and the caller then reads it all the ordinary way.
"""

import csv
import io
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from rlike.core.progress import progress
from rlike.core.types import Flags
from rlike.files.columns import Notation, fits_integers, integers, typed
from rlike.files.fields import Dialect
from rlike.values.atoms import kind_of

_BLOCK = 2**21  # characters
_MOST_THREADS = 8
_NUMBERS = ("integer", "double")


def read_long(
    text: str,
    start: int,
    dialect: Dialect,
    notation: Notation,
    first_rows: list[Sequence[str]],
    classes: list[str | None],
    *,
    fill: bool,
) -> list[Any]:
    """The typed columns of the rows from `start` on. `first_rows` holds the first cells of each."""
    rare_marks = dialect.comment + dialect.quote.replace('"', "")
    _require(not dialect.strip_white and all(text.find(mark, start) < 0 for mark in rare_marks))
    # pandas would take -99.0 for a missing value written -99.
    _require(not any(mark.isdigit() for gap in notation.na_strings for mark in gap))
    plans = [_plan(cells, notation, asked) for cells, asked in zip(first_rows, classes, strict=True)]
    blocks = _parsed_blocks(text, start, dialect, notation, plans)
    columns, blanks = [], []
    for place, (plan, asked) in enumerate(zip(plans, classes, strict=True)):
        parts = [block[place] for block in blocks]
        values, blank = _numbers(parts, plan) if plan in _NUMBERS else _cells(parts, notation, asked)
        columns.append(values)
        blanks.append(blank)
    _require(not np.logical_and.reduce(blanks).any() and (fill or not blanks[-1].any()))
    return columns


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("the table is not regular")


def _plan(cells: Sequence[str], notation: Notation, asked: str | None) -> str:
    """A kind of number, or else the type in which pandas is to hand over the text."""
    values = typed(cells, notation, asked)
    if kind_of(values) in _NUMBERS:
        return kind_of(values) if asked != "integer" else "category"
    if asked is None and pd.isna(values).all():
        return "integer"
    return "category" if 2 * len(set(cells)) < len(cells) else "object"


def _parsed_blocks(
    text: str, start: int, dialect: Dialect, notation: Notation, plans: list[str]
) -> list[pd.DataFrame]:
    gaps = ["", *notation.na_strings]

    def parse(part: slice) -> pd.DataFrame:
        block = pd.read_csv(
            io.BytesIO(text[part].encode()),
            sep=dialect.sep or r"\s+",
            header=None,
            decimal=notation.dec,
            quoting=csv.QUOTE_MINIMAL if '"' in dialect.quote else csv.QUOTE_NONE,
            dtype={place: plan for place, plan in enumerate(plans) if plan not in _NUMBERS},
            na_values={place: gaps for place, plan in enumerate(plans) if plan in _NUMBERS},
            keep_default_na=False,
            low_memory=False,
        )
        _require(block.shape[1] == len(plans))
        return block

    parts = list(_blocks(text, start))
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        return [job.result() for job in progress([pool.submit(parse, part) for part in parts], "Reading")]


def _blocks(text: str, start: int) -> Iterator[slice]:
    while start < len(text):
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        yield slice(start, end)
        start = end


def _numbers(parts: list[pd.Series], plan: str) -> tuple[Any, Flags]:
    _require(all(part.dtype.kind in "if" for part in parts))
    values = np.concatenate([part.to_numpy() for part in parts])
    gaps = np.isnan(values)
    _require(not gaps.all())
    # pandas holds integers as floats only beside a gap.
    if plan == "integer" and (values.dtype.kind == "i" or (gaps.any() and (gaps | (values % 1 == 0)).all())):
        return integers(values) if fits_integers(values) else values.astype(np.float64), gaps
    return values.astype(np.float64, copy=False), gaps


def _cells(parts: list[pd.Series], notation: Notation, asked: str | None) -> tuple[Any, Flags]:
    codes: Any = slice(None)
    if isinstance(parts[0].dtype, pd.CategoricalDtype):
        merged = union_categoricals(parts)
        cells, codes = merged.categories.tolist(), merged.codes
    else:
        cells = np.concatenate([part.to_numpy() for part in parts]).tolist()
    joined = "".join(cells)
    _require('"' not in joined and "\n" not in joined)
    blank = np.fromiter(map(len, map(str.strip, cells)), np.intp, len(cells)) == 0
    return typed(cells, notation, asked)[codes], blank[codes]
