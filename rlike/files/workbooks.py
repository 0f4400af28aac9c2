"""The cells of one sheet of a workbook, as Python's own values."""

import io
from collections.abc import Callable
from typing import Any

import pandas as pd
lazy import xlrd
lazy from python_calamine import load_workbook

from rlike.core.conditions import listed
from rlike.files.sources import Source, contents_of, refused_as
from rlike.values.atoms import number

# The names of the sheets, and a function that gives the rows of the sheet at a place from 0.
type _Book = tuple[list[str], Callable[[int], list[Any]]]


def sheet_of(path: Source, sheet: str | int | None) -> tuple[pd.DataFrame, int]:
    """A sheet's cells, labelled from 0 and with "" for a blank or an error, and its place from 1."""
    name, data = contents_of(path, f"`path` does not exist: '{path}'")
    # The first bytes tell the format, since workbooks often carry the wrong suffix.
    if (opened := {b"PK": _xlsx, b"\xd0\xcf": _xls}.get(data[:2])) is None:
        raise ValueError(
            f"Can't establish that the input is either xls or xlsx. '{name}' is no workbook; "
            "read_csv() reads text"
        )
    problem = f"'{name}' cannot be opened: the workbook is cut short, damaged or locked by a password"
    with refused_as(problem):
        names, rows_of = opened(data)
    place = _place_of(1 if sheet is None else sheet, names)
    with refused_as(problem):
        return pd.DataFrame(rows_of(place - 1), dtype=object), place


def _xlsx(data: bytes) -> _Book:
    book = load_workbook(io.BytesIO(data))

    def rows(place: int) -> list[Any]:
        return book.get_sheet_by_index(place, load_merged_cells=False).to_python(skip_empty_area=False)

    return book.sheet_names, rows


def _xls(data: bytes) -> _Book:
    book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO())

    def value(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    return book.sheet_names(), lambda place: [list(map(value, row)) for row in book.sheet_by_index(place)]


def _place_of(sheet: str | int, names: list[str]) -> int:
    if isinstance(sheet, str):
        if sheet not in names:
            raise ValueError(f"Sheet '{sheet}' not found; the workbook has {listed(names)}")
        return names.index(sheet) + 1
    if (place := int(number(sheet, "sheet"))) < 1:
        raise ValueError("`sheet` must be positive: sheets count from 1")
    if place > len(names):
        raise ValueError(f"Can't retrieve sheet in position {place}, only {len(names)} sheet(s) found.")
    return place
