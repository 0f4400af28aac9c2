"""Checks that the rows of a text table make a rectangle, and tells its header from its cells."""

from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from rlike.core.conditions import warn
from rlike.files.fields import (
    OPEN_QUOTE,
    Dialect,
    Row,
    is_blank,
    line_start,
    rows_of,
    split_rows,
    with_ends_marked,
)
from rlike.files.layout import LINES_TO_GUESS_FROM, title_length
from rlike.files.options import Options

_ROWS_THAT_SET_THE_WIDTH = 5


class Page(NamedTuple):
    """Text to read, with the name of its file and the number of lines that were skipped above it."""

    text: str
    name: str
    skipped: int
    dialect: Dialect


class Grid(NamedTuple):
    """A table's cells as text. Under a header that is one field short, the first column names the rows."""

    header: Row | None
    columns: list[Sequence[str]]
    has_row_names: bool
    lines_above: int


def grid_of(page: Page, options: Options) -> Grid:
    lines = _Lines(page)
    start = lines.title() if options.header and options.skip is None else 0
    rows = lines.rows[start:]
    if options.blank_lines_skip:
        rows = [row for row in rows if row[0].strip() or not is_blank(row)]
    if not any(map(any, rows)):
        raise ValueError(f"no lines available in input: '{page.name}' holds no table")
    has_header = _is_one_short(rows[0], rows[1:]) if options.header is None else options.header
    body = rows[has_header:][: options.nrows if options.nrows > 0 else None]
    lines.refuse_open_quotes(rows[:has_header] + body)
    header = lines.names(rows[0]) if has_header else None
    start = lines.place(rows[0]) + 1 if has_header else 0
    width, has_row_names = _width(header, body, options)
    if has_row_names and not any(len(row) == width and row[-1].strip() for row in body):
        header, has_row_names = header and [*header, ""], False  # a separator ends each row but the header
    if set(map(len, body)) - {width}:
        body = lines.padded(body, width, options)
    columns: list[Sequence[str]] = list(zip(*body, strict=True)) or [()] * width
    return Grid(header, columns, has_row_names, lines.count(start))


def _is_one_short(header: Row, body: list[Row]) -> bool:
    # R goes by the longest of the first rows, so that one stray separator shifts every column.
    first = body[:LINES_TO_GUESS_FROM]
    return 2 * sum(len(row) == len(header) + 1 for row in first) > len(first)


def _width(header: Row | None, body: list[Row], options: Options) -> tuple[int, bool]:
    """The number of fields in a row, and whether the first of them is a row name."""
    names = options.column_names
    if header is None:
        return len(names) if names else max(map(len, body[:_ROWS_THAT_SET_THE_WIDTH])), False
    if names and len(names) != len(header):
        warn("header and 'col.names' are of different lengths")
    has_row_names = _is_one_short(names or header, body)
    return len(names or header) + has_row_names, has_row_names


class _Lines:
    """The rows of a page, which know their line numbers for the sake of errors."""

    def __init__(self, page: Page) -> None:
        marked = with_ends_marked(page.text, page.dialect)
        self.page, self.rows, self.has_open_quote = page, rows_of(marked), OPEN_QUOTE in marked

    def place(self, row: Row) -> int:
        return next(place for place, other in enumerate(self.rows) if other is row)

    def count(self, rows: int) -> int:
        """How many lines the first rows take."""
        return rows + sum(cell.count("\n") for row in self.rows[:rows] for cell in row)

    def where(self, row: Row) -> str:
        return f"line {self.page.skipped + self.count(self.place(row)) + 1} of '{self.page.name}'"

    def title(self) -> int:
        length = title_length(self.rows[:LINES_TO_GUESS_FROM], self.page.dialect.sep)
        if length is None:
            first = next(row for row in self.rows if not is_blank(row))
            raise ValueError(
                f"more columns than column names: {self.where(first)} has one field, '{first[0]}'. If it is "
                f"a title, pass skip={self.page.skipped + self.place(first) + 1}; if it is the header, skip=0"
            )
        return length

    def names(self, header: Row) -> Row:
        """The header's fields. R strips the spaces around them, but not those inside their quotes."""
        if not any(cell != cell.strip() for cell in header):
            return header
        text, place = self.page.text, self.place(header)
        line = text[line_start(text, self.count(place)) : line_start(text, self.count(place + 1))]
        return split_rows(line, self.page.dialect._replace(strip_white=True))[0]

    def refuse_open_quotes(self, rows: list[Row]) -> None:
        if self.has_open_quote:
            for row in rows:
                if OPEN_QUOTE in "".join(row):
                    raise ValueError(
                        f"EOF within quoted string: a quote that opens on {self.where(row)} is not closed "
                        'at the end of a field; close it, or pass quote="" if quotes are part of the text'
                    )

    def padded(self, body: list[Row], width: int, options: Options) -> list[Row]:
        for count, row in enumerate(body, 1):
            is_too_long = len(row) > width and not options.flush
            if is_too_long or (len(row) < width and not options.fill):
                is_extra = is_too_long and (options.fill or count < _ROWS_THAT_SET_THE_WIDTH)
                self._refuse(row, width, None if is_extra else count)
        return [(row + [""] * (width - len(row)))[:width] for row in body]

    def _refuse(self, row: Row, width: int, r_line: int | None) -> NoReturn:
        problem = (
            f"line {r_line} did not have {width} elements" if r_line else "more columns than column names"
        )
        if len(row) < width:
            remedy = "fill=True pads short rows with NA"
        else:
            remedy = "put text that holds the separator in quotes, or check sep= and skip="
        raise ValueError(
            f"{problem}: {self.where(row)} has {len(row)} where {width} fields are due; {remedy}"
        )
