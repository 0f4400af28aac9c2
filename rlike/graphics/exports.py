"""Sending plots to files, and reaching the matplotlib objects behind them."""

from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.values.atoms import number
from rlike.values.series import Series, named
lazy from rlike.graphics.colours import rgba
lazy from rlike.graphics.devices import Files, open_device, open_devices
lazy from rlike.graphics.panels import current_panel

FileName = str | PathLike[str]

_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4}
_MOST_PIXELS = 16_384  # along one side
_VECTOR_DPI = 200  # for the huge scatters that a PDF or SVG holds as an image


@public
def png(
    filename: FileName = "Rplot%03d.png",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    pointsize: float = 12,
    bg: Any = "white",
    res: float | None = None,
) -> None:
    """Send the plots that follow to a PNG file, until `dev_off`.

    Parameters
    ----------
    filename
        The file. `%d` or `%03d` stands for the number of the page; without it the last page is kept.
    width, height, units
        The size, in "px", "in", "cm" or "mm".
    pointsize, bg
        The size of text, and the colour of the page.
    res : float
        Pixels per inch; by default 72.

    Examples
    --------
    >>> png("squares.png", width=600, height=400)
    >>> plot(c(1, 4, 9))
    >>> _ = dev_off()
    """
    units = match_choice(units, ["px", *_PER_INCH], "units")
    if res is None and units != "px":
        raise ValueError("'res' must be specified unless 'units = \"px\"'; try res=300")
    dpi = 72 if res is None else _positive(res, "res")
    _open("png", filename, (width, height), _PER_INCH.get(units, dpi), dpi, pointsize, bg)


@public
def pdf(
    file: FileName | None = "Rplots.pdf",
    width: float = 7,
    height: float = 7,
    onefile: bool = True,
    *,
    pointsize: float = 12,
    bg: Any = "white",
) -> None:
    """Send the plots that follow to a PDF file, until `dev_off`.

    Parameters
    ----------
    file
        The file, or None to throw the plots away.
    width, height : float
        The size in inches.
    onefile : bool
        Whether all pages go into one file. Otherwise name them as in `png`.
    pointsize, bg
        As in `png`.

    Examples
    --------
    >>> pdf("squares.pdf", width=6, height=4)
    >>> plot(c(1, 4, 9))
    >>> _ = dev_off()
    """
    _open("pdf", file, (width, height), 1, _VECTOR_DPI, pointsize, bg, onefile)


@public
def svg(
    filename: FileName = "Rplot%03d.svg",
    width: float = 7,
    height: float = 7,
    pointsize: float = 12,
    *,
    bg: Any = "white",
) -> None:
    """Send the plots that follow to an SVG file, until `dev_off`.

    Parameters
    ----------
    filename, pointsize, bg
        As in `png`.
    width, height : float
        The size in inches.

    Examples
    --------
    >>> svg("squares.svg")
    >>> plot(c(1, 4, 9))
    >>> _ = dev_off()
    """
    _open("svg", filename, (width, height), 1, _VECTOR_DPI, pointsize, bg)


def _positive(value: Any, name: str) -> float:
    if not 0 < (size := number(value, name)) < np.inf:
        raise ValueError(f"invalid '{name}' argument: it takes a positive number, not {size:g}")
    return size


def _open(
    kind: str,
    name: FileName | None,
    size: tuple[Any, Any],
    per_inch: float,
    dpi: float,
    pointsize: Any,
    bg: Any,
    one_file: bool = False,
) -> None:
    inches = _positive(size[0], "width") / per_inch, _positive(size[1], "height") / per_inch
    if max(inches) * dpi > _MOST_PIXELS:
        raise ValueError(
            f"unable to start {kind}() device: a page of {inches[0]:g} by {inches[1]:g} inches is too large "
            f"at {dpi:g} pixels per inch; the most is {_MOST_PIXELS / dpi:.0f} inches a side"
        )
    if not isinstance(name, str | PathLike | None):
        raise TypeError(f"invalid 'filename' argument: the name comes first, as in {kind}(\"plot.{kind}\")")
    path = None if name is None else Path(name).expanduser().absolute()
    if path is not None and (path.is_dir() or not path.parent.is_dir()):
        cause = "it is a folder" if path.is_dir() else f"there is no folder '{path.parent}'"
        raise FileNotFoundError(f"could not open file '{name}': {cause}")
    page = {"inches": inches, "pointsize": _positive(pointsize, "pointsize"), "paper": tuple(rgba(bg)[0])}
    open_device(Files(kind, path, dpi, one_file, **page))


@public
def dev_off() -> Series:
    """Finish the current file, or close the window. Gives the device that is current afterwards.

    Examples
    --------
    >>> png("squares.png")
    >>> plot(c(1, 4, 9))
    >>> dev_off()
    null device
              1
    """
    if not open_devices:
        raise RuntimeError("cannot shut down device 1 (the null device): no file or window is open")
    open_devices.pop().close()
    return named([len(open_devices) + 1], [open_devices[-1].name if open_devices else "null device"])


@public
def current_axes() -> Any:
    """The matplotlib `Axes` of the current panel. Its `.figure` is the page.

    Examples
    --------
    >>> plot(c(1, 4, 9), xlab="Side")
    >>> current_axes().get_xlabel()
    'Side'
    """
    panel = current_panel()
    panel.page.make_axes()
    return panel.axes
