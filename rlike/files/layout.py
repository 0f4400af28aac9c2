"""What the user did not say about a text table: its separator, its header's place and its decimal mark."""

import re
from collections.abc import Collection, Sequence
from statistics import multimode

lazy from clevercsv import Sniffer

from rlike.files.fields import Dialect, Row, is_blank, split_rows

LINES_TO_GUESS_FROM = 40

_SEPARATORS = (",", ";", "\t", "|")
_NUMBER = re.compile(r"\s*[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?\s*")
_THOUSANDS = re.compile(r"\s*[-+]?[1-9]\d{0,2}[.,]\d{3}\s*")
_GROUPED = re.compile(r"\s*[-+]?[1-9]\d{0,2}(([.,\s])\d{3})+(?!\2)[.,]\d+\s*")  # 1.234,5
_NO_DECIMAL = re.compile(r",(?:(?<!\d,)|(?!\d))")
_WORD = re.compile(r"[^\W\d_]")
_QUOTED = re.compile(r'"[^"]*"')


def separator_of(sample: str, usual: Dialect, dec: str | None, name: str) -> str:
    """The separator of a file that starts with `sample`. The reader's usual one has the first claim."""
    plain = _QUOTED.sub("", sample)
    present = [mark for mark in _SEPARATORS if mark in plain]
    first, rivals = plain.partition("\n")[0], [mark for mark in present if mark != usual.sep]
    is_alone = not rivals or (rivals == [","] and "," not in first and not _NO_DECIMAL.search(plain))
    if usual.sep and usual.sep in first and is_alone:
        return usual.sep
    is_sure = dec == "," or usual.sep != ","
    if dec != "." and _is_one_column_with_commas(sample.split("\n")[:-1], name, is_sure=is_sure):
        return ";"
    if _is_spaced(_filled_rows(sample, usual._replace(sep="")), usual.sep, "\t" in present):
        return ""
    splitting = [mark for mark in present if _splits(_filled_rows(sample, usual._replace(sep=mark)))]
    if len(splitting) <= 1:
        return splitting[0] if splitting else usual.sep
    # A comma that may be a decimal mark must not count for a separator.
    found = Sniffer().sniff(re.sub(r"(?<=\d),(?=\d+[;\t|])", ".", sample), delimiters=splitting)
    return found.delimiter if found and found.delimiter else usual.sep


def _is_one_column_with_commas(lines: list[str], name: str, *, is_sure: bool) -> bool:
    """Whether each line below the first is one number, and some have a decimal comma."""
    values = [line for line in lines[1:] if line.strip() not in ("", "NA")]
    if not any("," in value for value in values) or not all(map(_is_number, values)):
        return False
    wholes = {value.partition(",")[0] for value in values if "," in value}
    if len(wholes) == len(values) and not is_sure and "," not in lines[0]:
        raise ValueError(
            f"'{values[0]}' in '{name}' may be one number or a row name and a number; "
            'pass dec="," for the first, or sep="," for the second'
        )
    return "," not in lines[0] or (is_sure and _is_number(lines[0]))


def _filled_rows(sample: str, dialect: Dialect) -> list[Row]:
    return [row for row in split_rows(sample, dialect) if not is_blank(row)]


def _is_spaced(rows: list[Row], usual: str, has_tabs: bool) -> bool:
    """Whether spaces alone make a table of these rows."""
    width, body = len(rows[-1]) if rows else 0, rows[1:]
    if width < 2 or any(len(row) != width for row in body) or width - len(rows[0]) not in (0, 1):
        return False
    marked = [cell for cell in rows[0] if re.search("[,;|]", cell) and not _is_number(cell)]
    most_numbers = max(sum(map(_is_number, row)) for row in rows)
    if usual:  # "Lot 1" under "Item name" is one column of text
        return not marked and not has_tabs and most_numbers >= 2
    return not marked or (most_numbers > 0 and not any(cell[-1] in ",;|" for cell in marked))


def _splits(rows: list[Row]) -> bool:
    """Whether a separator cuts most rows, and no row of names stays whole above them."""
    cut = [len(row) > 1 for row in rows]
    if 2 * sum(cut) < len(rows) or not any(cut):
        return False
    first = rows[cut.index(True)]
    return cut[0] or not any(map(_is_number, first)) or len(first) > 2


def _is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def _length(row: Row) -> int:
    """The number of fields up to the last that holds something."""
    length = len(row)
    while length and not row[length - 1].strip():
        length -= 1
    return length


def title_length(rows: list[Row], sep: str) -> int | None:
    """How many of these first rows stand above the header. None if the first may be a title or the header."""
    lengths = [_length(row) for row in rows]
    filled = [place for place, length in enumerate(lengths) if length]
    if len(filled) < 3:
        return 0
    usual = max(multimode(lengths[place] for place in filled[len(filled) // 2 :]))
    if lengths[filled[0]] == usual and lengths[filled[0] + 1]:
        return 0
    for count, place in enumerate(filled[1:-1], 1):
        above, length = [lengths[i] for i in filled[:count]], lengths[place]
        is_apart = not lengths[place - 1]
        has_names = all(_WORD.search(cell) and cell != "NA" for cell in rows[place] if cell.strip())
        heads_numbers = has_names and any(map(_is_number, rows[filled[count + 1]]))
        if heads_numbers and length >= usual - (max(above) < length):
            if is_apart or (max(above) < length if sep else length not in above):
                return place
        elif length >= usual > max(above) and is_apart and not _is_number(rows[place][0]):
            return place if usual - max(above) > 1 or has_names else 0
    is_lone = lengths[filled[0]] == 1 and usual > 2 and not _is_number(rows[filled[1]][0])
    return None if is_lone else 0


def decimal_mark_of(columns: Sequence[Sequence[str]], sep: str, usual: str, gaps: Collection[str]) -> str:
    """The mark that the columns of numbers use. Values such as 1,250 decide only between semicolons."""
    other = "," if usual == "." else "."
    if not (for_other := _fractions(columns, other, gaps)):
        return usual
    for_usual = _fractions(columns, usual, gaps)
    if not all(map(_THOUSANDS.fullmatch, for_usual)):
        return usual
    if (sep, other) == (";", ",") and not for_usual:
        return other
    return usual if all(_THOUSANDS.fullmatch(x) or (sep == "," and _is_list(x)) for x in for_other) else other


def _fractions(columns: Sequence[Sequence[str]], mark: str, gaps: Collection[str]) -> list[str]:
    """The values whose last mark is `mark`, in columns that hold only numbers."""
    return [
        cell
        for cells in columns
        if mark in "".join(cells)
        and all(
            cell in gaps or not cell.strip() or _is_number(cell) or _GROUPED.fullmatch(cell) for cell in cells
        )
        for cell in cells
        if cell not in gaps and 0 <= cell.rfind(mark) == max(cell.rfind(","), cell.rfind("."))
    ]


def _is_list(cell: str) -> bool:
    """Whether a value such as 1,3 may be two boxes ticked in a survey."""
    return len(cell) == 3 and "0" < cell[0] < cell[2]
