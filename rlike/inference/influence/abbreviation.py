"""R's `abbreviate`, which shortens the names of coefficients in a table of influence measures."""

from collections import Counter
from collections.abc import Callable, Sequence

_VOWELS = frozenset("aeiouàáâãäåèéêëìíîïòóôõöøùúûü")

# What gives way, in turn: a test of the character, and whether it must end a word.
_EXPENDABLE: tuple[tuple[Callable[[str], bool], bool], ...] = (
    (_VOWELS.__contains__, True),
    (_VOWELS.__contains__, False),
    (str.islower, True),
    (str.islower, False),
    (bool, False),
)


def abbreviated(names: Sequence[str], length: int = 4) -> list[str]:
    """Names cut to `length` characters, or to as many more as keep them apart."""
    short, clashing = dict.fromkeys(names, ""), list(names)
    for room in range(length, max([length, *map(len, names)]) + 1):
        short |= {name: _shortened(name, room) for name in clashing}
        counts = Counter(short.values())
        clashing = [name for name in short if counts[short[name]] > 1]
    return [short[name] for name in names]


def _shortened(name: str, room: int) -> str:
    words = [list(word) for word in name.split()]
    excess = sum(map(len, words)) - room
    for is_expendable, must_end in _EXPENDABLE:
        for word in reversed(words):
            for i in range(len(word) - 1, 0, -1):  # a word keeps its first character
                if excess > 0 and is_expendable(word[i]) and not (must_end and i < len(word) - 1):
                    del word[i]
                    excess -= 1
    spaces = max(0, -excess)  # the first spaces stay if there is room for them
    return " ".join(map("".join, words[: spaces + 1])) + "".join(map("".join, words[spaces + 1 :]))
