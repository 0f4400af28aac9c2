"""Writing values to standard output, and the options that shape them."""

import dataclasses
import inspect
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rlike.base.arguments import is_data_frame, is_list, sample_of, without_levels
from rlike.core.conditions import did_you_mean, listed
from rlike.core.dispatch import public, unused_argument
from rlike.core.naming import match_choice, python_name, r_name
from rlike.core.records import Record, as_text, printout
from rlike.core.settings import NA_ACTIONS, Settings, settings, temporarily
from rlike.language.echo import Echo
from rlike.printing.numbers import format_number
from rlike.printing.numerals import with_digits
from rlike.printing.text import width_of
from rlike.values.atoms import kind_of, number, texts
from rlike.values.cells import words_of
from rlike.values.lists import RList, pairs_of
from rlike.values.vectors import vector

_OPTIONS = [field.name for field in dataclasses.fields(Settings)]
_LIMITS = {"digits": (1, 22), "width": (10, 10000), "scipen": (-9, 9999), "max_print": (1, 2**31 - 1)}
_CONTRASTS = ("contr.treatment", "contr.sum", "contr.helmert", "contr.poly")


@public
def print_(x: Any, digits: int | None = None, **options: Any) -> None:
    """Print any value as R would.

    Parameters
    ----------
    x
        Any value, Python's own included.
    digits : int
        The least number of significant digits.
    **options
        What R's method for the value takes: `max`, `width`, `quote`, `right`, `row_names`, `na_print`,
        `zero_print`, `max_levels`, `signif_stars`.

    Examples
    --------
    >>> print_(1 / 3)
    [1] 0.3333333
    """
    shared = {"max": "max_print", "width": "width"}
    changes = {name: _checked(name, options.pop(key)) for key, name in shared.items() if key in options}
    if options:
        printer = inspect.getfullargspec(printout.dispatch(type(x)))
        takes = [*printer.args[1:], *printer.kwonlyargs, *shared]
        if not printer.varkw and (unknown := [key for key in options if key not in takes]):
            raise unused_argument("print_", unknown[0], takes)
    with temporarily(**changes):
        lines = printout(x, None if digits is None else _checked("digits", digits), **options)
    print(as_text(lines))


@public
def cat(*values: Any, file: Any = "", sep: Any = " ", fill: bool | int = False, append: bool = False) -> None:
    """Write values without quotes or positions. No newline is added, unless `sep` holds one.

    Parameters
    ----------
    *values
        Values or vectors. Each number gets up to 7 significant digits.
    file : str, path or open file
        Where to write, in UTF-8. By default the text is printed.
    sep : str
        What goes between the elements; several are used in turn.
    fill : bool or int
        Whether to break lines at the width of `options`, or at this width, and end with a newline.
    append : bool
        Whether to add to the file at a path, rather than replace it.

    Examples
    --------
    >>> cat("RSE:", 3.2586563, "on", 198, "df\\n")
    RSE: 3.258656 on 198 df
    """
    words = [word for x in values for word in _words(x)]
    separators = [sep] if isinstance(sep, str) else texts(sep).tolist()
    width = settings.width if fill is True else fill
    ends_line = not (words and words[-1].endswith("\n")) if fill else any("\n" in x for x in separators)
    text = (
        separators[0].join(words) if len(separators) == 1 and not width else _filled(words, separators, width)
    )
    _write(text + ("\n" if ends_line else ""), file, append)


def _filled(words: list[str], separators: list[str], width: int) -> str:
    """The words with each separator in turn between them, in lines of `width` unless that is 0."""
    pieces, used = [], 0
    for i, word in enumerate(words):
        separator = separators[(i - 1) % len(separators)] if i else ""
        if width and i and used + width_of(separator + word) + len(separator) > width:
            separator, used = "\n", -1
        pieces += [separator, word]
        used += len(separator) + width_of(word)
    return "".join(pieces)


def _write(text: str, file: Any, append: bool) -> None:
    if not isinstance(file, (str, os.PathLike)) and not hasattr(type(file), "write"):
        raise TypeError(
            f"invalid connection: 'file' must be a path or an open file, not a {type(file).__name__}"
        )
    if file == "" or hasattr(file, "write"):
        (file or sys.stdout).write(text)
        return
    try:
        with Path(file).expanduser().open("a" if append else "w", encoding="utf-8") as opened:
            opened.write(text)
    except OSError as error:
        raise type(error)(
            f"cannot open the connection: cannot open file '{file}': {error.strerror}"
        ) from None


def _words(x: Any) -> list[str]:
    if isinstance(x, str):
        return [x]
    if type(x) is float:
        return [format_number(x)]
    if is_list(x):
        return [word for _, item in pairs_of(x) for word in _words(item)]
    if isinstance(x, Record) or is_data_frame(x):
        raise TypeError("argument (type 'list') cannot be handled by 'cat'; print_() shows any value")
    if kind_of(x) in ("double", "factor"):
        return with_digits(sample_of(without_levels(x)), settings.digits, format_number)
    return words_of(x)


@public
def options(*saved: Any, **changes: Any) -> Any:
    """Change how values print and how models are set up. The old values come back, unprinted.

    Parameters
    ----------
    *saved
        What an earlier call returned, to put it back; or names, to look them up.
    digits, width, scipen, max_print : int
        Significant digits, the length of a line, the bias against scientific notation, and the
        most elements to print.
    show_signif_stars : bool
        Whether tables of tests show stars.
    contrasts
        The names of the contrasts for unordered and for ordered factors.
    na_action : {"na.omit", "na.exclude", "na.fail"}
        What models do with missing values.

    Examples
    --------
    >>> old = options(digits=3)
    >>> c(pi)
    [1] 3.14
    >>> options(old)
    """
    asked = [x for x in saved if isinstance(x, str)]
    restored = [pair for x in saved if isinstance(x, RList | Mapping) for pair in pairs_of(x)]
    if len(asked) + sum(map(is_list, saved)) < len(saved):
        raise TypeError("invalid argument: write options(digits=4), or pass what options() returned")
    wanted = {_known(name): value for name, value in [*restored, *changes.items()]}
    checked = {name: _checked(name, value) for name, value in wanted.items()}
    names = [*map(_known, asked), *checked] or sorted(_OPTIONS)
    before = RList((r_name(name), getOption(name)) for name in names)
    for name, value in checked.items():
        setattr(settings, name, value)
    return Echo(options).invisible(before) if checked else before


@public
def getOption(x: str) -> Any:
    """The value of one option.

    Parameters
    ----------
    x : str
        Its name, as in `options`.

    Examples
    --------
    >>> getOption("digits")
    7
    """
    value = getattr(settings, _known(x))
    return vector(value) if isinstance(value, tuple) else value


def _known(name: str) -> str:
    if python_name(name := str(name)) not in _OPTIONS:
        raise TypeError(
            f"there is no option '{name}'{did_you_mean(name, _OPTIONS) or '; there are ' + listed(_OPTIONS)}"
        )
    return python_name(name)


def _checked(name: str, value: Any) -> Any:
    if name in _LIMITS:
        least, most = _LIMITS[name]
        if not least <= number(value, name) <= most:
            raise ValueError(f"invalid '{r_name(name)}' parameter, allowed {least}...{most}")
        return int(number(value, name))
    if name == "contrasts":
        if len(pair := texts(list(value.values()) if isinstance(value, Mapping) else value)) != 2:
            raise ValueError("invalid value for 'contrasts': name two, for unordered and ordered factors")
        return tuple(match_choice(choice, _CONTRASTS, name) for choice in pair)
    if name == "na_action":
        return match_choice(getattr(value, "__name__", value), NA_ACTIONS, name)
    return bool(value)
