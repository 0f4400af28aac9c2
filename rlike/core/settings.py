"""The values behind R's `options()`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

NA_ACTIONS = ("na.omit", "na.exclude", "na.fail")


@dataclass(slots=True)
class Settings:
    digits: int = 7
    width: int = 80
    scipen: int = 0
    max_print: int = 99999
    show_signif_stars: bool = True
    contrasts: tuple[str, str] = ("contr.treatment", "contr.poly")
    na_action: str = "na.omit"


settings = Settings()


@contextmanager
def temporarily(**changes: Any) -> Iterator[None]:
    """Change settings for the length of a block."""
    before = {name: getattr(settings, name) for name in changes}
    try:
        for name, value in changes.items():
            setattr(settings, name, value)
        yield
    finally:
        for name, value in before.items():
            setattr(settings, name, value)
