"""Plots of functions, and of the columns of a matrix."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.core.dispatch import public
from rlike.core.types import Floats
from rlike.formulas.evaluation import evaluate_code
from rlike.graphics.style import Style
from rlike.language.echo import Echo
from rlike.values.atoms import kind_of, number, numbers
from rlike.values.lists import RList
from rlike.values.vectors import vector
lazy from rlike.graphics.coordinates import argument_labels, places_of
lazy from rlike.graphics.devices import current_device
lazy from rlike.graphics.lettering import Titles, labels_from
lazy from rlike.graphics.marks import draw_series, plot_type
lazy from rlike.graphics.panels import Panel, current_panel, span, styled
lazy from rlike.graphics.plans import planned

_MOST_POINTS = 10**7
COLUMN_SYMBOLS = list("1234567890abcdefghijklmnopqrstuvwxyz")
_COLUMN_STYLES: dict[str, Any] = {"lty": range(1, 6), "col": range(1, 7), "pch": COLUMN_SYMBOLS}


@public
def curve(
    expr: Any,
    from_: Any = None,
    to: Any = None,
    n: int = 101,
    add: bool = False,
    type: str = "l",
    **options: Any,
) -> Any:
    """Draw a function, and return the `x` and `y` of its points invisibly.

    Parameters
    ----------
    expr
        A function of a vector, or R code in `x` such as "x^2".
    from_, to
        The range; by default `xlim`, or that of the current plot, or 0 to 1.
    n : int
        The number of points.
    add : bool
        Whether to draw on the current plot.
    type, **options
        As in `plot`.

    Examples
    --------
    >>> curve(dnorm, -3, 3)
    >>> curve(lambda x: dt(x, 3), add=True, col="red")
    """
    echo = Echo(curve)
    name = f"{echo.text('expr', 0)}(x)" if echo.node("expr", 0) else "f(x)"
    if isinstance(expr, str):
        name, expr = expr, lambda x, code=expr: evaluate_code(code, {"x": x})
    return echo.invisible(draw_function(curve, expr, name, from_, to, n, type, options | {"add": add}))


def draw_function(
    caller: Any, function: Any, name: str, start: Any, stop: Any, n: Any, type: str, options: dict[str, Any]
) -> RList:
    type, plan = plot_type(type), planned(caller, options, Titles(xlab="x", ylab=name))
    is_log = "x" in (current_panel().log if plan.add else plan.log)
    usual = _usual_range(plan.add) if plan.xlim is None else span(None, plan.xlim, "x")
    ends = [
        usual[0] if start is None else number(start, "from_"),
        usual[1] if stop is None else number(stop, "to"),
    ]
    if is_log and min(ends) <= 0:
        raise ValueError("'from' and 'to' must be > 0 with log=\"x\"")
    if not 1 <= (count := number(n, "n")) <= _MOST_POINTS:
        raise ValueError(f"'n' must be a number of points from 1 to {_MOST_POINTS:,}, not {count:g}")
    spaced: Any = np.geomspace if is_log else np.linspace
    x = spaced(*span(None, ends, "x"), int(count))
    y = _values(function, x)
    with plan.panel(x, y) as panel:
        draw_series(panel, x, y, type, plan.style)
    return RList({"x": vector(x), "y": vector(y)})


def _usual_range(add: bool) -> tuple[float, float]:
    """The range that the current panel was made for, without its padding."""
    panel = current_panel() if add else current_device().panel
    return (0, 1) if panel is None else panel.xlim


def _values(function: Callable[[Any], Any], x: Floats) -> Floats:
    if not callable(function):
        raise TypeError(
            "'expr' must be a function, or a call or an expression containing 'x': curve(lambda x: x**2)"
        )
    try:
        y = function(vector(x.copy()))
    except TypeError, ValueError:  # math.sin, or a function with an `if`, takes one number at a time
        y = [function(value) for value in x.tolist()]
    if len(y := numbers(y, "expr").ravel()) != len(x):
        raise ValueError(f"'expr' did not evaluate to an object of length 'n': {len(y)} values for {len(x)}")
    return y


@public
def matplot(x: Any, y: Any = None, type: Any = "p", **options: Any) -> None:
    """Plot each column of `y` against `x`, or against its column of `x`.

    Parameters
    ----------
    x, y
        Vectors, matrices or frames with the same number of rows.
    type, **options
        As in `plot`. `type`, `col`, `lty`, `lwd` and `pch` take a value for each column.

    Examples
    --------
    >>> matplot(c(1, 2, 3), [[1, 2], [2, 4], [3, 5]], type="l")
    """
    xlab, ylab = argument_labels(Echo(matplot))
    titles = Titles(ylab=xlab) if y is None else Titles(xlab=xlab, ylab=ylab)
    (across, up), types = _matrices(x, y), _types(type)
    plan = planned(matplot, options, titles, **_COLUMN_STYLES)
    with plan.panel(across, up, dates="x" * (y is not None and kind_of(x) == "date")) as panel:
        draw_columns(panel, across, up, types, plan.style)


@public
def matlines(x: Any, y: Any = None, type: Any = "l", **pars: Any) -> None:
    """Add a line for each column of `y` to the current plot.

    Parameters
    ----------
    x, y, type, **pars
        As in `matplot`.

    Examples
    --------
    >>> plot(c(1, 2, 3), c(2, 4, 3))
    >>> matlines(c(1, 3), [[2, 3], [3, 4]], lty=2, col="blue")
    """
    draw_columns(current_panel(), *_matrices(x, y), _types(type), styled(matlines, pars, **_COLUMN_STYLES))


def _types(type: Any) -> list[str]:
    return [plot_type(letter) for letter in "".join(labels_from(type)) or " "]


def _matrices(x: Any, y: Any) -> tuple[Floats, Floats]:
    if y is None:
        x, y = np.arange(1, len(_matrix(x, "x")) + 1), x
    across, up = _matrix(x, "x"), _matrix(y, "y")
    if len(across) != len(up):
        raise ValueError(
            f"'x' and 'y' must have same number of rows: x has {len(across)} and y has {len(up)}"
        )
    if 1 not in (widths := (across.shape[1], up.shape[1])) and widths[0] != widths[1]:
        raise ValueError("'x' and 'y' must have only 1 or the same number of columns")
    across, up = np.broadcast_arrays(across, up)
    return across, up


def _matrix(values: Any, name: str) -> Floats:
    return numbers(values, name) if np.ndim(values) == 2 else places_of(values, name)[:, None]


def draw_columns(panel: Panel, x: Floats, y: Floats, types: list[str], style: Style) -> None:
    for column in range(y.shape[1]):
        draw_series(panel, x[:, column], y[:, column], types[column % len(types)], style.of_mark(column))
