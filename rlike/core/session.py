"""State that lasts from one call to the next, such as attached frames and open plots."""

from collections.abc import Callable

_resets: list[Callable[[], None]] = []


def on_reset(forget: Callable[[], None]) -> Callable[[], None]:
    """Register a function that puts one package's state back as it was at import."""
    _resets.append(forget)
    return forget


def reset() -> None:
    for forget in _resets:
        forget()
