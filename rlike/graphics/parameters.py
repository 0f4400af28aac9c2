"""`par`: the settings of the current device."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from rlike.core.dispatch import public, unused_argument
from rlike.core.naming import python_name, r_name
from rlike.graphics.style import PARAMETERS, finite_numbers, invalid, one_of
from rlike.language.echo import Echo
from rlike.values.atoms import bare, number
from rlike.values.lists import RList, pairs_of
from rlike.values.vectors import simplified
lazy from rlike.graphics.colours import rgba
lazy from rlike.graphics.devices import Device, Layout, current_device
lazy from rlike.graphics.panels import grid_layout

_OF_PAGE = ("mfrow", "mfcol", "mar", "oma", "cex", "pty", "bg", "new")
_SETTABLE = sorted({*_OF_PAGE, *PARAMETERS})
_MOST_PANELS = 50  # along one side of a page


@public
def par(*args: Any, no_readonly: bool = False, **settings: Any) -> Any:
    """Set or ask for the graphical parameters of the current device.

    Setting returns the former values invisibly, and `par(former)` puts them back.

    Parameters
    ----------
    *args
        Names to ask for, such as "mar" or "usr", or a list of values to set.
    no_readonly : bool
        With no other argument: give all the parameters that can be set.
    mfrow, mfcol
        The rows and columns of panels on a page, filled by row or by column.
    mar, oma
        The margins of a panel and of the page in lines of text: bottom, left, top, right.
    pty, bg, new
        "s" for square panels; the colour of the page; True to draw the next plot over this one.
    **settings
        Defaults for `col`, `pch`, `lty`, `lwd`, `cex`, `las` and the other parameters of `plot`.

    Examples
    --------
    >>> former = par(mfrow=c(2, 2))
    >>> par("mfrow")
    [1] 2 2
    >>> par(former)
    """
    device, asked = current_device(), []
    for argument in args:
        if isinstance(argument, RList | Mapping):
            settings |= {python_name(name): value for name, value in pairs_of(argument)}
        else:
            asked += [python_name(str(name)) for name in bare(argument).tolist()]
    if len(asked) == 1 and not settings:
        return _value(device, asked[0])
    if "usr" in settings:
        raise ValueError('graphical parameter "usr" cannot be set; give xlim and ylim to the plot')
    former = RList({r_name(name): _value(device, name) for name in [*asked, *settings] or _SETTABLE})
    _set(device, settings)
    return Echo(par).invisible(former) if settings else former


def _value(device: Device, name: str) -> Any:
    layout = device.layout
    if name in ("mfrow", "mfcol"):
        value: Any = layout.rows, layout.columns
    elif name in ("mar", "oma", "cex", "pty"):
        value = getattr(layout, name)
    elif name == "new":
        value = device.overlay
    elif name == "usr":
        value = _limits(device)
    elif name in PARAMETERS:
        value = device.given.get(name, "white" if name == "bg" else PARAMETERS[name][0])
    else:
        raise unused_argument("par", name, _SETTABLE)
    return simplified(bare(value).copy())


def _limits(device: Device) -> Any:
    if (panel := device.panel) is None:
        return 0.0, 1.0, 0.0, 1.0
    panel.refresh()
    return np.ravel([np.log10(panel.limits(x)) if x in panel.log else panel.limits(x) for x in "xy"])


def _set(device: Device, settings: dict[str, Any]) -> None:
    """Set all, or none if one is invalid."""
    layout = _layout_with(device.layout, settings)
    style = device.style.but(**{name: x for name, x in settings.items() if name not in _OF_PAGE})
    overlay = one_of(False, True)(settings.get("new", device.overlay), "new")
    paper = tuple(rgba(settings["bg"])[0]) if "bg" in settings else device.paper
    device.layout, device.style, device.overlay, device.paper = layout, style, overlay, paper
    device.given |= {name: bare(x).copy() for name, x in settings.items() if x is not None}
    if "mfrow" in settings or "mfcol" in settings:
        device.next_place = None


def _layout_with(layout: Layout, settings: dict[str, Any]) -> Layout:
    # A grid resets `cex`, so the order of the settings counts, as in R.
    for name, value in settings.items():
        if name in ("mfrow", "mfcol"):
            rows, columns = finite_numbers(2)(value, name).astype(int).tolist()
            if not 1 <= min(rows, columns) <= max(rows, columns) <= _MOST_PANELS:
                raise invalid(name, value, f"rows and columns from 1 to {_MOST_PANELS}")
            layout = grid_layout(layout, rows, columns, by_column=name == "mfcol")
        elif name in ("mar", "oma"):
            if (sides := finite_numbers(4)(value, name)).min() < 0:
                raise invalid(name, value, "four numbers that are not negative")
            layout = replace(layout, **{name: tuple(sides.tolist())})  # type: ignore[arg-type]
        elif name == "cex":
            if not 0 < (cex := number(value, name)) < np.inf:
                raise invalid(name, value, "a positive number")
            layout = replace(layout, cex=cex)
        elif name == "pty":
            layout = replace(layout, pty=one_of("m", "s")(value, name))
    return layout
