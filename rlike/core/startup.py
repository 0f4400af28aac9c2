"""Keeps the garbage collector from slowing the import."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Imports make many objects and little garbage, and searching them takes a tenth of the start."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # The round trip puts the new objects in the oldest generation, which is seldom searched.
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()
