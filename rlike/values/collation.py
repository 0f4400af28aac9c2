"""The order of text in an English dictionary."""

import unicodedata
from collections.abc import Sequence
from typing import Any

# Where an English locale puts punctuation: before digits, which come before letters.
_PUNCTUATION = {ord(mark): place for place, mark in enumerate("\t\n\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$")}
_SEPARATOR = "\x7f"
_AS_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "đ": "d", "ł": "l", "ð": "d"})


def dictionary_order(words: Sequence[str]) -> list[int]:
    """The positions that sort words as R does in an English locale, whatever the machine's."""
    joined = _SEPARATOR.join(words)
    keys: list[Any] = joined.lower().translate(_PUNCTUATION).split(_SEPARATOR) if joined.isascii() else []
    if not len(words) == len(keys) == len(set(keys)):  # the letters alone do not decide
        keys = list(map(collation_key, words))
    return sorted(range(len(words)), key=keys.__getitem__)


def collation_key(word: str) -> tuple[str, str, str]:
    """Letters decide first, then accents, then case, with lower case ahead."""
    folded = word.casefold()
    if word.isascii():
        return folded.translate(_PUNCTUATION), folded, word.swapcase()
    accented = unicodedata.normalize("NFD", folded)
    letters = "".join(x for x in accented if not unicodedata.combining(x)).translate(_AS_LETTERS)
    # An acute accent sorts before a grave one, against their code points.
    return letters.translate(_PUNCTUATION), accented.replace("\u0301", "\u02ff"), word.swapcase()
