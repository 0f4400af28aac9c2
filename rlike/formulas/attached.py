"""`attach` and `detach`: frames whose columns can be used by name."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from rlike.core import session
from rlike.core.caller import caller_frame, is_ours
from rlike.core.conditions import listed, message
from rlike.core.dispatch import public
from rlike.core.naming import python_name
from rlike.language.echo import Echo


@dataclass(frozen=True)
class _Attachment:
    name: str
    source: pd.DataFrame
    snapshot: pd.DataFrame
    namespace: dict[str, Any]
    bound: dict[str, Any]


_attachments: list[_Attachment] = []


def attached_frames() -> list[pd.DataFrame]:
    """The latest comes first."""
    return [attachment.snapshot for attachment in reversed(_attachments)]


@public
def attach(what: pd.DataFrame) -> None:
    """Let formulas find a frame's columns, and bind them as global names until `detach`.

    A name that is already in use keeps its value, and is reported. Later changes to the frame do
    not reach the attached columns.

    Parameters
    ----------
    what
        A data frame.

    Examples
    --------
    >>> cars = data("cars")
    >>> attach(cars)
    >>> print_(mean(speed))
    [1] 15.4
    >>> detach(cars)
    """
    if not isinstance(what, pd.DataFrame):
        raise TypeError(f"'attach' only works for data frames, not for a {type(what).__name__}")
    namespace, snapshot = caller_frame().f_globals, what.copy(deep=False)
    bound, kept = {}, []
    for column, values in snapshot.items():
        if not (name := python_name(str(column))).isidentifier():
            continue
        if name in namespace and not any(x.bound.get(name, x) is namespace[name] for x in _attachments):
            holder = namespace[name]
            is_our_function = callable(holder) and is_ours(getattr(holder, "__module__", None))
            kept.append(f"{name}()" if is_our_function else name)
        else:
            namespace[name] = bound[name] = values
    _attachments.append(_Attachment(Echo(attach).text("what", 0), what, snapshot, namespace, bound))
    if kept:
        message(
            f"The following objects are masked _by_ .GlobalEnv, and keep their values: {listed(kept, 50)}"
        )


@public
def detach(name: pd.DataFrame | str | None = None) -> None:
    """Undo `attach`.

    Parameters
    ----------
    name
        The frame, or its name. By default, the one attached last.

    Examples
    --------
    >>> cars = data("cars")
    >>> attach(cars)
    >>> detach(cars)
    >>> "speed" in globals()
    False
    """
    label = name if isinstance(name, str) else Echo(detach).text("name", 0)
    for place, attachment in reversed(list(enumerate(_attachments))):
        if name is None or attachment.source is name or attachment.name == label:
            return _release(_attachments.pop(place))
    raise ValueError(f"invalid 'name' argument: {label} is not attached")


def _release(attachment: _Attachment) -> None:
    namespace = attachment.namespace
    for name, values in attachment.bound.items():
        if namespace.get(name) is values:  # else the user has assigned to it since
            del namespace[name]
            for earlier in _attachments:
                if name in earlier.bound:
                    namespace[name] = earlier.bound[name]


@session.on_reset
def _detach_all() -> None:
    while _attachments:
        _release(_attachments.pop())
