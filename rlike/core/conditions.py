"""Warnings, messages, and the hints that errors end with."""

import difflib
import sys
import warnings
from collections.abc import Iterable

from rlike.core.caller import caller_frame


class RWarning(UserWarning):
    """A warning that R gives too, in R's words."""


class Caution(UserWarning):
    """A warning that R does not give: the fit is computed correctly, but cannot be trusted.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings(action="ignore", category=Caution):
    ...     fit = lm("dist ~ speed + speed^2", data=data("cars"))
    """


def warn(text: str, category: type[Warning] = RWarning) -> None:
    """Warn at the user's line, every time: without a registry Python cannot skip a repeat."""
    frame = caller_frame()
    module = frame.f_globals.get("__name__", "__main__")
    warnings.warn_explicit(text, category, frame.f_code.co_filename, frame.f_lineno, module)


def message(text: str) -> None:
    """Write a note to standard error, as R's `message` does."""
    print(text, file=sys.stderr)


def did_you_mean(name: str, known: Iterable[object]) -> str:
    """A hint that names the nearest known name, to append to an error; empty if none is near."""
    by_lowercase = {str(candidate).lower(): str(candidate) for candidate in known}
    near = difflib.get_close_matches(name.lower(), by_lowercase, n=1)
    near = near or [candidate for candidate in by_lowercase if candidate.startswith(name.lower())]
    return f"; did you mean '{by_lowercase[near[0]]}'?" if near else ""


def listed(items: Iterable[object], most: int = 10) -> str:
    """Items joined by commas, cut short so that an error stays readable."""
    texts = [str(item) for item in items]
    return ", ".join(texts[:most]) + (f", ... ({len(texts)} in all)" if len(texts) > most else "")
