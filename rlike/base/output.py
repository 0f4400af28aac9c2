"""Writing values to standard output."""

from typing import Any

from rlike.core.dispatch import public
from rlike.core.records import as_text, printout


@public
def print_(x: Any, digits: int | None = None, **options: Any) -> None:
    """Print any value as R would.

    Examples
    --------
    >>> print_(1 / 3)
    [1] 0.3333333
    """
    print(as_text(printout(x, digits, **options)))
