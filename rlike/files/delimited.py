"""R's four readers of text tables."""

from typing import Any

from rlike.core.dispatch import public
from rlike.files.sources import Source
from rlike.values.frames import Frame
lazy from rlike.files.options import Options
lazy from rlike.files.text_tables import read_text_table


@public
def read_table(
    file: Source | None = None,
    header: bool | None = None,
    sep: str | None = None,
    quote: str = "\"'",
    dec: str | None = None,
    **options: Any,
) -> Frame:
    """Read a table whose columns are set apart by spaces or tabs.

    The file decides the encoding, and `sep`, `dec` and `skip` unless they are given.

    Parameters
    ----------
    file : str, path or open file
        A path or a URL. Or pass the table itself as `text`.
    header : bool
        Whether the first row names the columns. By default it does if it is one field short.
    sep, quote, dec, comment_char : str
        The marks between fields, around text, before decimals and before a comment ("#").
    row_names : int, str or vector
        The column that names the rows, counted from 1; or the names; or None for numbers.
    col_names, na_strings : vector of str
        The names of the columns; the fields that stand for a missing value ("NA").
    colClasses : str, vector or dict
        "logical", "integer", "numeric", "character", "factor", "Date", "POSIXct", or "NULL" to drop.
    stringsAsFactors, as_is
        Whether text becomes factors; or the columns in which it does not.
    nrows, skip : int
        The most rows to read, and the number of lines to pass over first.
    fill, flush : bool
        Pad short rows, or cut long ones, instead of refusing them.
    check_names, strip_white, blank_lines_skip, tryLogical, skipNul, fileEncoding, encoding
        As in R.

    Examples
    --------
    >>> read_table(text="dose gain\\n1 2.5\\n2 NA", header=True)
      dose gain
    1    1  2.5
    2    2   NA
    """
    return _read("read_table", "", ".", **locals())


@public
def read_csv(
    file: Source | None = None,
    header: bool = True,
    sep: str | None = None,
    quote: str = '"',
    dec: str | None = None,
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> Frame:
    """Read a table with a header, as a rule with commas.

    Parameters
    ----------
    file : str, path or open file
        A path or a URL. Or pass the table itself as `text`.
    header : bool
        Whether the first row names the columns.
    sep, dec : str
        The marks between fields and before decimals. By default the file decides.
    quote, comment_char, fill, **options
        As in `read_table`, which also has `na_strings`, `stringsAsFactors`, `row_names` and `skip`.

    Examples
    --------
    >>> read_csv(text="plot id,yield\\nA,2.5\\nB,3")
      plot.id yield
    1       A   2.5
    2       B   3.0
    """
    return _read("read_csv", ",", ".", **locals())


@public
def read_csv2(
    file: Source | None = None,
    header: bool = True,
    sep: str | None = None,
    quote: str = '"',
    dec: str | None = None,
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> Frame:
    """As `read_csv`, but semicolons and decimal commas have the first claim.

    Parameters
    ----------
    file, header, sep, quote, dec, fill, comment_char, **options
        As in `read_csv`.

    Examples
    --------
    >>> read_csv2(text="plot;yield\\nA;2,5")
      plot yield
    1    A   2.5
    """
    return _read("read_csv2", ";", ",", **locals())


@public
def read_delim(
    file: Source | None = None,
    header: bool = True,
    sep: str | None = None,
    quote: str = '"',
    dec: str | None = None,
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> Frame:
    """As `read_csv`, but tabs have the first claim.

    Parameters
    ----------
    file, header, sep, quote, dec, fill, comment_char, **options
        As in `read_csv`.

    Examples
    --------
    >>> read_delim(text="town\\trent\\nOld Bridge\\t580")
            town rent
    1 Old Bridge  580
    """
    return _read("read_delim", "\t", ".", **locals())


def _read(
    reader: str, usual_sep: str, usual_dec: str, file: Source | None, options: dict[str, Any], **named: Any
) -> Frame:
    return read_text_table(file, Options.given_to(reader, named | options), (usual_sep, usual_dec))
