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
