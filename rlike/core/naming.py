"""The rule that turns R's names into Python's, and R's way of shortening a choice."""

import keyword
import re
from collections.abc import Sequence
from functools import lru_cache

_SYNTACTIC = re.compile(r"(?:[^\W\d_]|\.(?!\d))[\w.]*")
_RESERVED = frozenset(
    {"if", "else", "repeat", "while", "function", "for", "next", "break", "in"}
    | {"TRUE", "FALSE", "NULL", "Inf", "NaN", "NA", "NA_integer_", "NA_real_", "NA_character_"}
)


def python_name(name: str) -> str:
    """`r.squared` as `r_squared`, and `class` as `class_`."""
    return name + "_" if keyword.iskeyword(name) else name.replace(".", "_")


def r_name(name: str) -> str:
    """`r_squared` as `r.squared`, and `class_` as `class`."""
    return name.removesuffix("_").replace("_", ".")


def is_syntactic(name: str) -> bool:
    """Whether R can write the name without backticks."""
    return _SYNTACTIC.fullmatch(name) is not None and name not in _RESERVED


@lru_cache(maxsize=4096)
def backticked(name: str) -> str:
    """The name as R code: in backticks, if it needs them."""
    return name if is_syntactic(name) else "`" + name.replace("\\", "\\\\").replace("`", "\\`") + "`"


def make_names(names: Sequence[str]) -> list[str]:
    """Syntactic and distinct names. Those that were valid already have the first claim."""
    valid = [name if is_syntactic(name) else _made_syntactic(name) for name in names]
    order = sorted(range(len(names)), key=lambda i: valid[i] != names[i])
    distinct = dict(zip(order, make_unique([valid[i] for i in order]), strict=True))
    return [distinct[i] for i in range(len(names))]


def _made_syntactic(name: str) -> str:
    dotted = re.sub(r"[^\w.]", ".", name if _SYNTACTIC.match(name) else "X" + name)
    return dotted + "." if dotted in _RESERVED else dotted


def make_unique(names: Sequence[str], sep: str = ".") -> list[str]:
    """Names with a number added to each repeat: `a`, `a.1`, `a.2`."""
    taken, repeats, distinct = set(names), dict[str, int](), []
    for name in names:
        candidate = name
        while name in repeats and candidate in taken:
            repeats[name] += 1
            candidate = f"{name}{sep}{repeats[name]}"
        repeats.setdefault(name, 0)
        taken.add(candidate)
        distinct.append(candidate)
    return distinct


def match_choice(value: object, choices: Sequence[str], argument: str) -> str:
    """The one choice that `value` spells out or begins."""
    if isinstance(value, str) and value:
        if value in choices:
            return value
        begun = [choice for choice in choices if choice.replace("_", ".").startswith(value.replace("_", "."))]
        if len(begun) == 1:
            return begun[0]
    allowed = ", ".join(f'"{choice}"' for choice in choices)
    raise ValueError(f"'arg' should be one of {allowed}; got {argument}={value!r}")
