"""Writes a data frame with the bytes of R's `write.csv`."""

import os
import shutil
import sys
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import is_list
from rlike.core.dispatch import public
from rlike.files.sources import Source, cannot_open, codec_of
from rlike.tabular.frames import as_data_frame, data_frame
from rlike.tabular.rows import as_frame
from rlike.values.arrays import is_any_table
from rlike.values.atoms import bare, kind_of, texts
from rlike.values.cells import labels_of
from rlike.values.frames import dimnames_of, matrix_of
from rlike.values.labels import from_one
lazy from rlike.files.spreadsheets import guarded


@public
def write_csv(
    x: Any,
    file: Source = "",
    *,
    quote: Any = True,
    eol: str = "\n",
    na: str = "NA",
    row_names: Any = True,
    fileEncoding: str = "",
) -> None:
    """Write a data frame, matrix or vector as a CSV file, with numbers to 15 significant digits.

    Text that a spreadsheet would run goes behind an apostrophe. If writing fails, an old file stays whole.

    Parameters
    ----------
    x
        The value to write.
    file : str, path or open file
        Where to write. By default the text is printed.
    quote : bool or vector of int
        Whether text is put in quotes; or the columns in which it is, counted from 1.
    eol, na : str
        The end of a line, and the text for a missing value.
    row_names : bool or vector of str
        Whether the row names make a first column; or the names to write.
    fileEncoding : str
        By default UTF-8. "UTF-8-BOM" adds the mark that Excel looks for.

    Examples
    --------
    >>> write_csv(data_frame(share=c(1 / 3, NA), note=c("ok", "=1+1")))
    "","share","note"
    "1",0.333333333333333,"ok"
    "2",NA,"'=1+1"
    """
    if not isinstance(file, str | os.PathLike) and not hasattr(type(file), "write"):
        raise TypeError('write_csv() takes the data first and the file second: write_csv(x, "out.csv")')
    table = as_sheet(x)
    is_flag = kind_of(quote) == "logical"
    has_quotes = not is_flag or bool(quote)
    header = _text_fields(table.columns.tolist(), has_quotes, na)
    columns = [
        _fields(values, has_quotes if is_flag else place in bare(quote), na)
        for place, (_, values) in enumerate(table.items(), 1)
    ]
    if kind_of(row_names) != "logical" or row_names:
        labels = _row_fields(table.index if kind_of(row_names) == "logical" else row_names, has_quotes, na)
        if len(labels) != len(table):
            raise ValueError(f"invalid 'row.names' specification: {len(labels)} names for {len(table)} rows")
        header, columns = [*_text_fields([""], has_quotes, na), *header], [labels, *columns]
    text = eol.join([",".join(header), *map(",".join, zip(*columns, strict=True)), ""])
    if file == "":
        sys.stdout.write(text)
    elif hasattr(file, "write"):
        file.write(text)
    else:
        _replace(Path(file).expanduser(), _encoded(text, fileEncoding))


def as_sheet(x: Any, unnamed: str = "V{}") -> pd.DataFrame:
    """Any value as rows and columns under plain labels. `unnamed` heads a column that has no name."""
    x = as_frame(x)
    if isinstance(x, np.ndarray) and x.ndim == 2:
        x = matrix_of(bare(x), from_one(len(x)))
    if not isinstance(x, pd.DataFrame):
        return as_data_frame(x) if is_list(x) or is_any_table(x) else data_frame(x=x)
    if x.index.nlevels > 1:
        x = x.set_axis(pd.Index(labels_of(x.index)))
    names = pd.Index(labels_of(x.columns)) if x.columns.nlevels > 1 else x.columns
    words = [unnamed.format(j) for j in names] if dimnames_of(x)[1] is None else texts(names).tolist()
    return x if words == x.columns.tolist() else x.set_axis(words, axis=1)


def _fields(column: pd.Series, quote: bool, na: str) -> list[str]:
    if kind_of(column) not in ("character", "factor"):
        cells = texts(column)
        return (np.where(gaps, na, cells) if (gaps := pd.isna(column.array)).any() else cells).tolist()
    # Among Python's objects, True would be taken for 1.
    codes, distinct = pd.factorize(texts(column) if column.dtype == object else column.array)
    return np.array([*_text_fields(texts(distinct).tolist(), quote, na), na], object)[codes].tolist()


def _row_fields(names: Any, quote: bool, na: str) -> list[str]:
    if isinstance(names, pd.Index) and isinstance(names.dtype, np.dtype) and names.dtype.kind == "i":
        return [f'"{name}"' for name in names.tolist()] if quote else list(map(str, names.tolist()))
    return _text_fields(texts(names).tolist(), quote, na)


def _text_fields(cells: list[Any], quote: bool, na: str) -> list[str]:
    if not quote:
        return [guarded(cell) if cell == cell else na for cell in cells]
    return ['"' + guarded(cell).replace('"', '""') + '"' if cell == cell else na for cell in cells]


def _encoded(text: str, encoding: str) -> bytes:
    try:
        return text.encode(codec_of(encoding or "utf-8"))
    except UnicodeEncodeError as error:
        raise ValueError(
            f"invalid char string in output conversion: {encoding or 'UTF-8'} has no "
            f"{text[error.start]!r}; leave fileEncoding out to write UTF-8"
        ) from None


def _replace(path: Path, data: bytes) -> None:
    """Write beside the file, and move the result into its place only when it is complete."""
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            path.write_bytes(data)
            return
        draft.write_bytes(data)
        if target.exists():
            target.open("ab").close()  # a move would also replace a file that is read-only
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise cannot_open(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()
