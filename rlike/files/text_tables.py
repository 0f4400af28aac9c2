"""The way from a text file to a data frame: text, dialect, grid, typed columns, row names."""

import re
from codecs import BOM_UTF8
from contextlib import suppress
from io import TextIOBase
from pathlib import Path
from typing import Any

import pandas as pd

from rlike.core.conditions import did_you_mean
from rlike.core.naming import make_names
from rlike.files.bulk import LongTable, read_long, require
from rlike.files.columns import Notation, row_labels, typed
from rlike.files.fields import Dialect, line_start
from rlike.files.grid import Grid, Page, grid_of
from rlike.files.layout import LINES_TO_GUESS_FROM, decimal_mark_of, separator_of
from rlike.files.options import Options
from rlike.files.sources import Contents, Source, codec_of, contents_of, decoded, plain_file, tidied
from rlike.files.spreadsheets import unguarded
from rlike.values.atoms import bare, kind_of, texts
from rlike.values.factors import coded
from rlike.values.frames import Frame, frame_of
from rlike.values.labels import from_one

_FIRST_LINES = 64
_START = 2**17  # the most bytes or characters to take those lines from
_LONG = 2**15  # bytes or characters, from which pandas' parser pays for its start


def read_text_table(file: Source | None, options: Options, usual: tuple[str, str]) -> Frame:
    """`usual` holds the reader's own separator and decimal mark.

    A long table takes the quickest way that can read it. The last way gives any result, and every error.
    """
    if (file is None) == (options.text is None):
        raise TypeError('argument "file" is missing, with no default: give either a file or text=')
    if file is None:
        name, text = "text", "\n".join(texts(options.text))
    else:
        if (path := plain_file(file, longer_than=_LONG)) is not None:
            with suppress(ValueError, OSError):
                return _long_table(path, _first_lines(path, options), options, usual)
        contents = contents_of(file)
        encoding = "utf-8" if isinstance(file, TextIOBase) else options.given_encoding  # as in R
        name, text = contents.name, decoded(contents, encoding)
    text = tidied(text, name, skip_nul=options.skipNul)
    if len(text) > _LONG:
        with suppress(ValueError):
            return _long_table(text.encode(), text[: text.rfind("\n", 0, _START) + 1], options, usual)
    table = _Table(_page(text, name, options, usual[0]), options, usual[1])
    return table.frame(table.columns())


def _lines_wanted(options: Options) -> int:
    return _FIRST_LINES + max(options.nrows, 0) + max(options.skip or 0, 0)


def _first_lines(path: Path, options: Options) -> str:
    """The start of a file, if pandas can read the rest from the disk as it is."""
    with path.open("rb") as file:
        *lines, _ = file.read(_START).removeprefix(BOM_UTF8).split(b"\n", _lines_wanted(options))
    data = b"\n".join(lines) + b"\n"
    text = tidied(decoded(Contents("", data), options.given_encoding), "", skip_nul=False)
    require(text.encode() == data.replace(b"\r\n", b"\n"))
    require(codec_of(options.given_encoding or "utf-8").startswith("utf-8"))
    return text


def _long_table(source: Path | bytes, start: str, options: Options, usual: tuple[str, str]) -> Frame:
    start = start[: line_start(start, _lines_wanted(options))]
    page = _page(start, "", options, usual[0])
    table = _Table(page, options, usual[1])
    grid, rows = table.grid, len(table.grid.columns[0])
    if rows == options.nrows:
        return table.frame(table.columns())
    above = page.skipped + grid.lines_above
    # pandas counts a quoted line break as no line.
    require(all(line.count('"') % 2 == 0 for line in start.split("\n")[:above]))
    require(rows > 0 and options.blank_lines_skip)
    classes = ["character" if asked == "NULL" else asked for asked in table.classes]
    columns = read_long(
        LongTable(source, above, page.dialect, table.notation, grid.columns, classes, options.fill)
    )
    return table.frame([values[: options.nrows] for values in columns] if options.nrows > 0 else columns)


def _page(text: str, name: str, options: Options, usual_sep: str) -> Page:
    skipped, sep = max(options.skip or 0, 0), options.sep
    if options.skip is None and (declared := re.match(r'"?sep=(.)"?\n', text)):  # Excel's hint
        skipped, sep = 1, declared[1] if sep is None else sep
    text = text[line_start(text, skipped) :]
    dialect = Dialect(
        usual_sep if sep is None else sep, options.quote, options.comment_char, options.strip_white
    )
    if sep is None:
        sample = text[: line_start(text, LINES_TO_GUESS_FROM)]
        dialect = dialect._replace(sep=separator_of(sample, dialect, options.dec, name))
    return Page(text, name, skipped, dialect)


class _Table:
    """A grid, with the names, classes and notation that it is read by."""

    def __init__(self, page: Page, options: Options, usual_dec: str) -> None:
        self.file, self.options, self.grid = page.name, options, grid_of(page, options)
        self.names = _column_names(self.grid, options)
        self.classes = options.classes(self.names)
        if self.grid.has_row_names:
            self.classes[0] = "character"
        gaps = frozenset(texts(options.na_strings).tolist())
        dec = options.dec or decimal_mark_of(self.grid.columns, page.dialect.sep, usual_dec, gaps)
        self.notation = Notation(dec, gaps, options.tryLogical)

    def columns(self) -> list[Any]:
        columns = []
        for name, cells, asked in zip(self.names, self.grid.columns, self.classes, strict=True):
            try:
                columns.append(None if asked == "NULL" else typed(cells, self.notation, asked))
            except ValueError as error:
                raise ValueError(
                    f"{error} in column '{name}' of '{self.file}'; check colClasses=, na_strings= and dec="
                ) from None
        return columns

    def frame(self, columns: list[Any]) -> Frame:
        kept = []
        for name, values, asked, stays_text in zip(
            self.names, columns, self.classes, self.options.stay_text(self.names), strict=True
        ):
            if not (asked or stays_text) and kind_of(values) == "character":
                values = coded(pd.Series(values)).as_factor()
            if asked != "NULL":
                kept.append((name, values))
        rows = self._take_row_names(kept, len(next((x for x in columns if x is not None), ())))
        return frame_of([name for name, _ in kept], [values for _, values in kept], rows, copy=False)

    def _take_row_names(self, columns: list[tuple[str, Any]], length: int) -> pd.Index:
        """The row names. The column that gives them is taken out of `columns`."""
        given = self.options.row_names
        if given is ...:
            given = 1 if self.grid.has_row_names else None
        if given is None:
            return from_one(length)
        if kind_of(given) == "logical":
            raise ValueError("invalid 'row.names' specification: give a column, as in row_names=1, or None")
        if len(bare(given)) != 1:
            if len(bare(given)) != length:
                raise ValueError(f"invalid 'row.names' length: {len(bare(given))} names for {length} rows")
            return row_labels(given)
        names, (column,) = [name for name, _ in columns], bare(given).tolist()
        if column not in names and column not in range(1, len(names) + 1):
            hint = did_you_mean(column, names) if isinstance(column, str) else "; columns count from 1"
            raise ValueError(f"invalid 'row.names' specification: there is no column {column!r}{hint}")
        name, values = columns.pop(names.index(column) if column in names else int(column) - 1)
        try:
            return row_labels(values)
        except ValueError as error:
            origin = "which is one name short" if self.grid.has_row_names else f"under '{name}'"
            raise ValueError(
                f"{error}. They come from '{self.file}', {origin}; row_names=None numbers the rows"
            ) from None


def _column_names(grid: Grid, options: Options) -> list[str]:
    counted = [f"V{place + 1}" for place in range(len(grid.columns))]
    names = options.column_names or [unguarded(name) for name in grid.header or counted]
    return ["row.names"] * grid.has_row_names + (make_names(names) if options.check_names else names)
