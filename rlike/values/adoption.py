"""Gives pandas' own results the class of the rlike value that they came from."""

from collections.abc import Callable
from functools import cache
from typing import Any


def adopted(fresh: Any, cls: type) -> Any:
    """A Series or DataFrame that nothing else holds, as one of the subclass `cls`."""
    object.__setattr__(fresh, "__class__", cls)
    return fresh


def _constructor_of(cls: type, plain: type) -> type:
    """What pandas calls to make a `cls`, which is a subclass of its own `plain`.

    pandas builds most results as a `plain` and then passes only that, to be built again. Nothing else
    holds such a result, so a change of class does as well, in a fraction of the time.
    """

    def construct(_: type, data: Any = None, *args: Any, **kwargs: Any) -> Any:
        if args or kwargs or type(data) is not plain:
            return cls(data, *args, **kwargs)
        return adopted(data, cls)

    # A function would do, but that `DataFrame.query` reads attributes of the class.
    return type(cls.__name__, (plain,), {"__new__": construct})


constructor_of: Callable[[type, type], type] = cache(_constructor_of)
