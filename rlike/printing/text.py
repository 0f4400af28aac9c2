"""Measuring, padding and quoting text as R does on a terminal."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import repeat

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
    return sum(map(_character_width, text))


def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def widest(texts: Iterable[str]) -> int:
    texts = list(texts)
    return max(map(len if "".join(texts).isascii() else width_of, texts), default=0)


def pad_left(text: str, width: int) -> str:
    return " " * (width - width_of(text)) + text


def pad_right(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def aligned(texts: Sequence[str], *, right: bool = True, width: int = 0) -> list[str]:
    """Texts padded to one width, which is at least `width`."""
    if "".join(texts).isascii():
        pad, most = str.rjust if right else str.ljust, max(map(len, texts), default=0)
        return list(map(pad, texts, repeat(max(width, most))))
    return list(map(pad_left if right else pad_right, texts, repeat(max(width, widest(texts)))))


def escaped(text: str) -> str:
    """Text with backslashes and control characters written out."""
    return text if text.isprintable() and "\\" not in text else text.translate(_ESCAPE_TABLE)


def quoted(text: str) -> str:
    return '"' + escaped(text).replace('"', '\\"') + '"'


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 row`, `2 rows`."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"
