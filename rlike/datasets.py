"""The bundled data sets by name: `from rlike.datasets import mtcars`. Each import is a fresh copy."""

from rlike.core.conditions import did_you_mean
from rlike.files.catalogue import read_set, set_names
from rlike.values.frames import Frame

__all__ = set_names()


def __getattr__(name: str) -> Frame:
    if name not in __all__:
        raise AttributeError(f"data set '{name}' not found{did_you_mean(name, __all__)}")
    return read_set(name)


def __dir__() -> list[str]:
    return __all__
