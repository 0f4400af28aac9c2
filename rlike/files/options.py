"""The arguments of R's `read.table`, checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rlike.core.conditions import listed, warn
from rlike.core.dispatch import unused_argument
from rlike.core.naming import python_name
from rlike.files.columns import CLASSES
from rlike.values.atoms import bare, kind_of, number, texts
from rlike.values.series import names_of


@dataclass
class Options:
    """`sep`, `dec`, `skip` and `header` are None where the file is to decide."""

    header: bool | None
    sep: str | None
    quote: str
    dec: str | None
    fill: bool = False
    comment_char: str = "#"
    row_names: Any = ...  # not given; None is R's NULL, which numbers the rows
    col_names: Any = None
    as_is: Any = None
    tryLogical: bool = True
    na_strings: Any = "NA"
    colClasses: Any = None
    nrows: int = -1
    skip: int | None = None
    check_names: bool = True
    strip_white: bool = False
    blank_lines_skip: bool = True
    flush: bool = False
    stringsAsFactors: bool = False
    fileEncoding: str = ""
    encoding: str = "unknown"
    text: Any = None
    skipNul: bool = False

    @classmethod
    def given_to(cls, reader: str, arguments: dict[str, Any]) -> Options:
        known = list(cls.__annotations__)
        for name in arguments:
            if name not in known:
                raise unused_argument(reader, name, known)
        return cls(**arguments)

    def __post_init__(self) -> None:
        for name, shortest in (("sep", 0), ("dec", 1), ("comment_char", 0)):
            mark = getattr(self, name)
            if mark is not None and not (isinstance(mark, str) and shortest <= len(mark) <= 1):
                raise ValueError(f"invalid '{name}' value: must be one byte, but it is {mark!r}")
        if self.header is not None:
            self.header = bool(self.header)
        self.quote, self.comment_char = self.quote or "", self.comment_char or ""
        self.nrows = _count(self.nrows, "nrows")
        self.skip = None if self.skip is None else _count(self.skip, "skip")

    @cached_property
    def column_names(self) -> list[str]:
        return [] if self.col_names is None else texts(self.col_names).tolist()

    @property
    def given_encoding(self) -> str:
        return self.fileEncoding or ("" if self.encoding == "unknown" else self.encoding)

    def classes(self, names: list[str]) -> list[str | None]:
        """The class that `colClasses` asks for each column, by name or in turn."""
        given = self.colClasses
        if given is None:
            return [None] * len(names)
        labels = given if isinstance(given, Mapping) else names_of(given)
        values = bare(list(given.values()) if isinstance(given, Mapping) else given).tolist()
        asked = [None if value != value else value for value in values]
        if wrong := [value for value in asked if value is not None and value not in CLASSES]:
            raise ValueError(
                f'no method or default for coercing "character" to "{wrong[0]}"; '
                f"colClasses takes {listed(CLASSES)}"
            )
        if labels is None:
            return [asked[place % len(asked)] for place in range(len(names))]
        by_name = dict(zip(labels, asked, strict=True))
        if unknown := set(by_name) - {*names, *map(python_name, names)}:
            warn(f"not all columns named in 'colClasses' exist: {listed(sorted(unknown))}")
        return [by_name.get(name, by_name.get(python_name(name))) for name in names]

    def stay_text(self, names: list[str]) -> list[bool]:
        """For each column, whether text in it is kept from becoming a factor."""
        if self.as_is is None:
            return [not self.stringsAsFactors] * len(names)
        given = bare(self.as_is).tolist()
        if kind_of(self.as_is) == "logical":
            return [given[place % len(given)] for place in range(len(names))]
        if wrong := [x for x in given if x not in names and x not in range(1, len(names) + 1)]:
            raise ValueError(f"invalid 'as.is' expression: there is no column {wrong[0]!r}")
        return [name in given or place in given for place, name in enumerate(names, 1)]


def _count(value: Any, name: str) -> int:
    return int(min(number(value, name), 2**31 - 1))
