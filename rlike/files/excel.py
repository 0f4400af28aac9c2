"""Excel workbooks, read as R's readxl reads them."""

import datetime
import re
import unicodedata
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.conversion import FLAG_WORDS
from rlike.core.conditions import message, warn
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.types import Array
from rlike.files.sources import Source
from rlike.values.atoms import NA, as_text, kind_of, number, texts
from rlike.values.frames import Frame, frame_of
from rlike.values.labels import from_one
lazy from rlike.files.columns import logicals
lazy from rlike.files.layout import LINES_TO_GUESS_FROM, title_length
lazy from rlike.files.workbooks import sheet_of

# A column takes the last of these types that any of its cells has.
_TYPES = ("logical", "date", "numeric", "text")
_TYPE_OF = {bool: "logical", int: "numeric", float: "numeric", str: "text"}
_DAY_ZERO, _DAY = datetime.datetime(1899, 12, 30), datetime.timedelta(days=1)
_CELL = r"\$?([A-Za-z]{1,3})\$?([1-9]\d*)"
_RANGE = re.compile(rf"(?:'?(.+?)'?!)?{_CELL}(?::{_CELL})?")
_MOST_CELLS = 10**7


@public
def read_excel(
    path: Source,
    sheet: str | int | None = None,
    range: str | None = None,
    col_names: Any = True,
    col_types: Any = None,
    na: Any = "",
    trim_ws: bool = True,
    skip: int | None = None,
    n_max: float = np.inf,
) -> Frame:
    """Read one sheet of an .xlsx or .xls workbook. Names stay as they are, and numbers are doubles.

    Parameters
    ----------
    path : str, path or open file
        A path or a URL.
    sheet : str or int
        The sheet's name, or its place counted from 1. By default the first.
    range : str
        The cells to read, as in "B4:D10" or "Trial!B4:D10". It overrides `skip` and `n_max`.
    col_names : bool or vector of str
        Whether the first row names the columns; or the names.
    col_types : str or vector of str
        "guess", "logical", "numeric", "date", "text" or "skip": one for all columns, or one for each.
    na : vector of str
        The values that stand for a missing one.
    trim_ws : bool
        Drop the spaces around text.
    skip, n_max : int
        The number of rows to pass over (by default, a title and empty rows), and the most rows to read.

    Examples
    --------
    >>> import pandas as pd
    >>> pd.DataFrame({"dose (mg)": [5, 10]}).to_excel("trial.xlsx", index=False)
    >>> read_excel("trial.xlsx", range="A1:A2")
      dose (mg)
    1         5
    """
    corners = None if range is None else _RANGE.fullmatch(str(range))
    if range is not None and corners is None:
        raise ValueError(f'Can\'t guess format of this cell reference: {range}; write it as in "B4:D10"')
    cells, place = sheet_of(path, corners[1] if corners and corners[1] else sheet)
    has_header = kind_of(col_names) == "logical" and bool(col_names)
    if corners:
        rows, columns = _spans(corners)
        cells = cells.reindex(index=rows, columns=columns, fill_value="")
    else:
        cells = _table_in(cells, skip, number(n_max, "n_max"), has_header)
    types = _column_types(col_types, cells.shape[1], place)
    names = _column_names(cells, col_names, types, place, trim_ws)
    body, gaps = cells.iloc[int(has_header) :], {"", *texts(na)}
    kept = [(body[j], asked) for j, asked in zip(body, types, strict=True) if asked != "skip"]
    return frame_of(names, [_column(*pair, gaps, trim_ws) for pair in kept], from_one(len(body)))


def _spans(corners: re.Match[str]) -> tuple[range, range]:
    """The rows and the columns of a range such as B4:D10, counted from 0."""
    top, bottom = sorted(int(row) for row in (corners[3], corners[5] or corners[3]))
    left, right = sorted(
        sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters.upper())))
        for letters in (corners[2], corners[4] or corners[2])
    )
    if (bottom - top + 1) * (right - left + 1) > _MOST_CELLS:
        raise ValueError(f"the range {corners[0]} has over {_MOST_CELLS:,} cells; leave it out to read all")
    return range(top - 1, bottom), range(left - 1, right)


def _table_in(cells: pd.DataFrame, skip: int | None, n_max: float, has_header: bool) -> pd.DataFrame:
    """The part of a sheet that holds the table. Without `skip`, a title and empty rows are left out too."""
    if skip is None and has_header:
        top = _without_margins(cells.iloc[:LINES_TO_GUESS_FROM]).to_numpy()
        cells = cells.iloc[title_length([list(map(_as_text, row)) for row in top], ",") :]
    cells = cells.iloc[max(int(number(skip or 0, "skip")), 0) :]
    (rows,) = np.nonzero((cells.to_numpy() != "").any(axis=1))
    if len(rows) and n_max >= 0:
        rows = rows[rows < rows[0] + has_header + n_max]
    return _without_margins(
        cells.iloc[rows if skip is None or not len(rows) else slice(rows[0], rows[-1] + 1)]
    )


def _without_margins(cells: pd.DataFrame) -> pd.DataFrame:
    (used,) = np.nonzero((cells.to_numpy() != "").any(axis=0))
    return cells.iloc[:, used[0] : used[-1] + 1] if len(used) else cells.iloc[:, :0]


def _column_types(given: Any, width: int, sheet: int) -> list[str]:
    asked = ["guess"] if given is None else texts(given).tolist()
    if len(asked) not in (1, width):
        raise ValueError(f"Sheet {sheet} has {width} columns, but `col_types` has length {len(asked)}.")
    types = [match_choice(name, (*_TYPES, "guess", "skip"), "col_types") for name in asked]
    return types * (width // len(types))


def _column_names(cells: pd.DataFrame, given: Any, types: list[str], sheet: int, trim: bool) -> list[str]:
    """The names of the columns that are kept. An empty or repeated one gets its place after three dots."""
    if kind_of(given) != "logical":
        names = texts(given).tolist()
    elif given and len(cells):
        names = [_as_text(cell).strip() if trim else _as_text(cell) for cell in cells.iloc[0]]
    else:
        names = [""] * len(types)
    kept = len(types) - types.count("skip")
    if len(names) == len(types):
        names = [name for name, asked in zip(names, types, strict=True) if asked != "skip"]
    elif len(names) != kept:
        raise ValueError(
            f"Sheet {sheet} has {len(types)} columns ({kept} unskipped), "
            f"but `col_names` has length {len(names)}."
        )
    counts = Counter(names)
    new = [name if name and counts[name] == 1 else f"{name}...{j}" for j, name in enumerate(names, 1)]
    if changes := [f"• `{old}` -> `{name}`" for old, name in zip(names, new, strict=True) if old != name]:
        message("\n".join(["New names:", *changes]))
    return new


def _column(cells: pd.Series, asked: str, gaps: set[str], trim: bool) -> Any:
    values, has_codes = cells.tolist(), len(gaps) > 1
    if asked in ("guess", "numeric") and not has_codes and set(map(type, values)) == {float}:
        return np.array(values)
    values = [cell.strip() if trim and isinstance(cell, str) else cell for cell in values]
    present = {
        row: cell
        for row, cell in enumerate(values)
        if cell not in gaps and not (has_codes and _as_text(cell) in gaps)
    }
    found = {_TYPE_OF.get(cls, "date") for cls in set(map(type, present.values()))}
    kind = max(found, key=_TYPES.index, default="logical") if asked == "guess" else asked
    column: Array = np.full(len(values), NA, object)
    if kind == "text":
        column[list(present)] = [_as_text(cell) for cell in present.values()]
        return pd.array(column, dtype="str")
    if found != {kind}:
        for row, cell in present.items():
            present[row] = _coerced(cell, kind, cells.index[row], int(cells.name))
    if kind == "date":
        column[list(present)] = [_as_moment(x) for x in present.values()]
        return pd.to_datetime(column).array
    column[list(present)] = list(present.values())
    return logicals(column.astype(np.float64)) if kind == "logical" else column.astype(np.float64)


def _coerced(cell: Any, kind: str, row: int, column: int) -> Any:
    """A cell for a column of another type, with readxl's warning."""
    own = _TYPE_OF.get(type(cell), "date")
    where = f"{_letters(column)}{row + 1} / R{row + 1}C{column + 1}"
    match own, kind:
        case "numeric", "logical":
            return cell != 0
        case "text", "logical" if cell in FLAG_WORDS:
            return FLAG_WORDS[cell]
        case "logical", "numeric":
            warn(f"Coercing boolean to numeric in {where}")
        case "numeric", "date":
            warn(f"Coercing numeric to date in {where}")
            return _DAY_ZERO + cell * _DAY
        case "text", "numeric" if pd.notna(value := pd.to_numeric(cell, errors="coerce")):
            warn(f"Coercing text to numeric in {where}: '{cell}'")
            return value
        case _ if own != kind:
            warn(f"Expecting {kind} in {where}: got {'a date' if own == 'date' else repr(_as_text(cell))}")
            return _serial(cell) if (own, kind) == ("date", "numeric") else NA
    return cell


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def _as_moment(cell: Any) -> Any:
    """A time of day or a duration counts from the day before 1900, as in readxl."""
    if isinstance(cell, datetime.time):
        return datetime.datetime.combine(_DAY_ZERO + _DAY, cell)
    return _DAY_ZERO + _DAY + cell if isinstance(cell, datetime.timedelta) else cell


def _serial(cell: Any) -> float:
    """The number that Excel holds for a date or a time."""
    return (pd.Timestamp(_as_moment(cell)) - _DAY_ZERO) / _DAY - (not isinstance(cell, datetime.date))


def _as_text(cell: Any) -> str:
    if isinstance(cell, str):
        return unicodedata.normalize("NFC", cell)
    if isinstance(cell, bool):
        return as_text(cell)
    return str(cell if isinstance(cell, int | float) else _serial(cell)).removesuffix(".0")
