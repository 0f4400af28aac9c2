"""R's statistics in Python: the same call, the same numbers and the same printout."""

import sys as _sys
import typing as _typing

from rlike.core.startup import collector_paused as _collector_paused

with _collector_paused():
    from rlike import (
        base,
        classical,
        classifiers,
        files,
        formulas,
        graphics,
        grouping,
        inference,
        models,
        probability,
        tabular,
    )
    from rlike.base import *
    from rlike.classical import *
    from rlike.classifiers import *
    from rlike.core.conditions import Caution
    from rlike.files import *
    from rlike.formulas import *
    from rlike.graphics import *
    from rlike.grouping import *
    from rlike.inference import *
    from rlike.models import *
    from rlike.probability import *
    from rlike.tabular import *

__version__ = "0.1.0"
__all__ = ["Caution"]
__all__ += base.__all__
__all__ += classical.__all__
__all__ += classifiers.__all__
__all__ += files.__all__
__all__ += formulas.__all__
__all__ += graphics.__all__
__all__ += grouping.__all__
__all__ += inference.__all__
__all__ += models.__all__
__all__ += probability.__all__
__all__ += tabular.__all__


if not _typing.TYPE_CHECKING:  # a type checker would take it to mean that every name exists

    def __getattr__(name: str) -> object:
        from rlike.console.hints import missing_attribute

        raise missing_attribute(name, _sys._getframe(1))


def load_ipython_extension(shell: object) -> None:
    """`%load_ext rlike` imports every name that is not in use, and shows results as R does."""
    from rlike.console.ipython import load

    load(shell)
