"""Measuring, padding and quoting text as R does on a terminal."""

import unicodedata
from collections.abc import Iterable

_ESCAPES = {
    "\\": "\\\\",
    "\n": "\\n",
    "\t": "\\t",
    "\r": "\\r",
    "\a": "\\a",
    "\b": "\\b",
    "\f": "\\f",
    "\v": "\\v",
}
_ESCAPE_TABLE = {code: f"\\{code:03o}" for code in [*range(32), 127]} | str.maketrans(_ESCAPES)


def width_of(text: str) -> int:
    """The columns that text takes: two for a wide character, none for a combining one."""
    if text.isascii():
        return len(text)
    return sum(
        0
        if unicodedata.category(x) in ("Mn", "Me", "Cf")
        else 2
        if unicodedata.east_asian_width(x) in "WF"
        else 1
        for x in text
    )


def widest(texts: Iterable[str]) -> int:
    return max(map(width_of, texts), default=0)


def pad_left(text: str, width: int) -> str:
    return " " * (width - width_of(text)) + text


def pad_right(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def aligned(texts: list[str], *, right: bool = True) -> list[str]:
    """Texts padded to one width."""
    width, pad = widest(texts), pad_left if right else pad_right
    return [pad(text, width) for text in texts]


def escaped(text: str) -> str:
    """Text with backslashes and control characters written out."""
    return text.translate(_ESCAPE_TABLE)


def quoted(text: str) -> str:
    return '"' + escaped(text).replace('"', '\\"') + '"'


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 row`, `2 rows`."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"
