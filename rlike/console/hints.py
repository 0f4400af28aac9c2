"""What to write in place of a name that rlike lacks, or spells otherwise."""

import dis
import sys
from importlib import import_module
from types import FrameType

from rlike.console.absent import ALTERNATIVES
from rlike.core.conditions import did_you_mean, message
from rlike.core.naming import python_name
from rlike.files.catalogue import set_names


def hint(name: str) -> str:
    """The way out for a name that is not public; empty if none is known."""
    for r_names, alternative in ALTERNATIVES.items():
        for r_name in r_names.split():
            if python_name(name) == python_name(r_name):
                return f"rlike has no {r_name}; use {alternative}"
    if python_name(name) in set_names():
        return f"it is a data set: `from rlike.datasets import {python_name(name)}`"
    public = import_module("rlike").__all__
    spellings = [known for known in public if _letters(known) == _letters(name)]
    return f"rlike spells it {' or '.join(spellings)}" if spellings else ""


def _letters(name: str) -> str:
    return python_name(name).replace("_", "").lower()


def missing_attribute(name: str, asker: FrameType) -> Exception:
    """The error for `rlike.name` or `from rlike import name`, whichever `asker` is running."""
    near = did_you_mean(name, import_module("rlike").__all__)
    ending = f": {way_out}" if (way_out := hint(name)) else near
    # An import would drop the text of an AttributeError, and `hasattr` catches no other kind.
    is_import = asker.f_code.co_code[asker.f_lasti] == dis.opmap["IMPORT_FROM"]
    if is_import and f"rlike.{name}" not in sys.modules:
        return ImportError(f"cannot import name '{name}' from 'rlike'{ending}", name="rlike")
    return AttributeError(f"module 'rlike' has no attribute '{name}'{ending}", name=name)


def show_hint(error: BaseException | None) -> None:
    """Follow an error at a prompt with the way out, if a name of R's caused it."""
    if way_out := _hint_for(error):
        message(f"Hint: {way_out}")


def _hint_for(error: BaseException | None) -> str:
    if isinstance(error, AttributeError) and error.name and callable(error.obj):
        # R's `set.seed` and `t.test` start with a name that exists.
        owner = getattr(error.obj, "__name__", "")
        return owner and hint(f"{owner}.{error.name}")
    if isinstance(error, NameError) and error.name:
        return hint(error.name + _attribute_asked(error)) or hint(error.name)
    return ""


def _attribute_asked(error: NameError) -> str:
    """`.csv`, if the unknown name was the `read` of `read.csv`."""
    place = error.__traceback__
    while place and place.tb_next:
        place = place.tb_next
    if place is None:
        return ""
    later = (step for step in dis.get_instructions(place.tb_frame.f_code) if step.offset > place.tb_lasti)
    step = next(later, None)
    return f".{step.argval}" if step and step.opname in ("LOAD_ATTR", "LOAD_METHOD") else ""
