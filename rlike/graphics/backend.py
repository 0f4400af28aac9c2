"""matplotlib, imported at the first plot: `mpl.lines` is the module `matplotlib.lines`."""

from importlib import import_module
from typing import Any

_OTHER_NAMES = {"top": "matplotlib", "agg": "matplotlib.backends.backend_agg"}


class _Modules:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        vars(self)[name] = module = import_module(_OTHER_NAMES.get(name, f"matplotlib.{name}"))
        return module


mpl = _Modules()
