"""matplotlib, imported at the first plot: `mpl.lines` is the module `matplotlib.lines`."""

from importlib import import_module
from typing import Any


class _Modules:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        vars(self)[name] = module = import_module(f"matplotlib.{name}")
        return module


mpl = _Modules()
