"""A progress bar for loops that turn out to be long."""

import sys
import time
from collections.abc import Collection, Iterator

lazy from tqdm import tqdm

PATIENCE = 1.5  # seconds before a bar appears


def progress[T](items: Collection[T], label: str) -> Iterator[T]:
    """The items, under a bar once they have taken a while, if a person is watching.

    Use it directly in a `for` or a comprehension: then an error or Ctrl-C closes the bar at once.
    """
    return _with_late_bar(items, label) if _is_watched() else iter(items)


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def _with_late_bar[T](items: Collection[T], label: str) -> Iterator[T]:
    remaining, deadline = iter(items), time.monotonic() + PATIENCE
    for done, item in enumerate(remaining, 1):
        yield item
        if time.monotonic() > deadline and done < len(items):
            with tqdm(remaining, label, total=len(items), initial=done, leave=False) as bar:
                yield from bar
