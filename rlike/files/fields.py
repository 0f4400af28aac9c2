"""Cuts text into rows of fields, by R's rules for separators, quotes and comments.

The work is done on the whole text at once: quoted fields are set aside, the separators and line ends
that remain become control characters, and the quoted fields go back in.
"""

import re
from functools import lru_cache
from typing import NamedTuple

type Row = list[str]

_ASIDE, _FIELD_END, _ROW_END = "\0", "\x1f", "\x1e"
OPEN_QUOTE = "\x1d"  # stands where a quote was opened and not closed
RESERVED = _ASIDE + _FIELD_END + _ROW_END + OPEN_QUOTE


class Dialect(NamedTuple):
    """How a file is written. A `sep` of "" is any run of spaces and tabs."""

    sep: str
    quote: str
    comment: str
    strip_white: bool = False


def line_start(text: str, count: int) -> int:
    """Where the text goes on after its first `count` lines."""
    return next(re.finditer(rf"(?:.*\n){{0,{count}}}+", text)).end()


def is_blank(row: Row) -> bool:
    return not "".join(row).strip()


def split_rows(text: str, dialect: Dialect) -> list[Row]:
    """One row for each line, blank or not. A quoted line break does not end a row."""
    return rows_of(with_ends_marked(text, dialect))


def rows_of(marked: str) -> list[Row]:
    return [line.split(_FIELD_END) for line in marked.split(_ROW_END)[:-1]]


def with_ends_marked(text: str, dialect: Dialect) -> str:
    """The text without its comments and quotes, and with control characters after its fields and rows."""
    if dialect.comment and dialect.comment in text:
        text = _quoted_or_comment(dialect).sub(lambda found: found[1] or "", text)
    parts = re.split(f"({_quoted(dialect)})", text) if any(map(text.__contains__, dialect.quote)) else [text]
    parts[::2] = _marked(_ASIDE.join(parts[::2]), dialect).split(_ASIDE)
    unquoted = {field: _unquoted(field) for field in set(parts[1::2])}
    parts[1::2] = map(unquoted.__getitem__, parts[1::2])
    return "".join(parts)


@lru_cache
def _quoted(dialect: Dialect) -> str:
    """A pattern for a quoted field or a lone opening quote. A quote inside a word is an ordinary mark."""
    ends = re.escape(dialect.sep or " \t") + "\n"
    at_end = f"(?= *[{ends}{re.escape(dialect.comment)}])"
    forms = []
    for mark in map(re.escape, dialect.quote):
        doubled = f"[^{mark}]*+(?:{mark}{mark}[^{mark}]*+)*+{mark}{at_end}"
        backslashed = rf"(?:[^{mark}\\]|\\.)*+{mark}{at_end}"
        word = f"[^{mark}{ends}]*+{mark}"
        closings = (doubled, backslashed) if dialect.sep else (backslashed, doubled)
        forms.append(f"{mark}(?<![^ {ends}]{mark})(?:{'|'.join(closings)}|{word})?")
    return "|".join(forms) or "(?!)"


def _quoted_or_comment(dialect: Dialect) -> re.Pattern[str]:
    return re.compile(f"({_quoted(dialect)})|{re.escape(dialect.comment)}.*")


def _marked(text: str, dialect: Dialect) -> str:
    if not dialect.sep:
        text = re.sub("  +", " ", text.replace("\t", " ")).strip(" ")
        text = text.replace(" \n", "\n").replace("\n ", "\n")
        return text.replace(" ", _FIELD_END).replace("\n", _ROW_END)
    text = text.replace(dialect.sep, _FIELD_END).replace("\n", _ROW_END)
    if dialect.strip_white:
        return re.sub(f"[ \t]*+(^|[{_FIELD_END}{_ROW_END}])[ \t]*", r"\1", text.lstrip(" \t"))
    return text


def _unquoted(field: str) -> str:
    mark, inner = field[0], field[1:-1]
    if mark not in inner:
        return inner if len(field) > 1 else OPEN_QUOTE
    is_doubled = mark not in inner.replace(2 * mark, "")
    return inner.replace(2 * mark if is_doubled else "\\" + mark, mark)
