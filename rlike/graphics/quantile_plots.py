"""Quantile-quantile plots."""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy

from rlike.base.ordering import stable_order
from rlike.base.quantiles import quantiles_of
from rlike.core.dispatch import public
from rlike.core.types import Floats
from rlike.graphics.style import finite_numbers
from rlike.language.echo import Echo
from rlike.probability import qnorm
from rlike.values.atoms import NA, numbers
from rlike.values.lists import RList
from rlike.values.shapes import like
from rlike.values.vectors import vector
lazy from rlike.graphics.coordinates import Points, argument_labels, paired
lazy from rlike.graphics.lettering import Titles
lazy from rlike.graphics.marks import draw_slope
lazy from rlike.graphics.panels import current_panel, styled
lazy from rlike.graphics.plans import draw_scatter, turned


def plotting_positions(count: int) -> Floats:
    """R's `ppoints`: the probabilities at which the sorted values of a sample are expected."""
    offset = 3 / 8 if count <= 10 else 0.5
    return (np.arange(1, count + 1) - offset) / (count + 1 - 2 * offset)


def _known(values: Any, name: str) -> Floats:
    sample = numbers(values, name).ravel("F")
    if len(sample := sample[~np.isnan(sample)]) == 0:
        raise ValueError(f"{name} is empty or has only NAs")
    return sample


@public
def qqnorm(y: Any, *, plot_it: bool = True, datax: bool = False, **options: Any) -> RList:
    """Plot a sample against the quantiles of the normal, and return both invisibly as `x` and `y`.

    Parameters
    ----------
    y
        Numbers.
    plot_it, datax : bool
        Whether to draw, and whether the sample goes on the horizontal axis.
    **options
        Those of `plot`.

    Examples
    --------
    >>> qqnorm(c(3, 1, 2)).x
    [1]  0.8694238 -0.8694238  0.0000000
    """
    values = numbers(y, "y").ravel("F")
    scores, count = np.full(len(values), NA), len(_known(values, "y"))
    scores[stable_order(values)[:count]] = scipy.special.ndtri(plotting_positions(count))
    if plot_it:
        labels = options.pop("xlab", "Theoretical Quantiles"), options.pop("ylab", "Sample Quantiles")
        titles = Titles("Normal Q-Q Plot").but(None, None, *turned(*labels, datax))
        draw_scatter(qqnorm, Points(*turned(scores, values, datax), titles), **options)
    sample = like(y, values.copy()) if np.ndim(y) == 1 else vector(values.copy())
    return Echo(qqnorm).invisible(RList(zip("xy", turned(vector(scores), sample, datax), strict=True)))


@public
def qqline(
    y: Any,
    datax: bool = False,
    distribution: Callable[[Any], Any] = qnorm,
    probs: Any = (0.25, 0.75),
    qtype: int = 7,
    **pars: Any,
) -> None:
    """Add to a quantile plot the line through the quartiles.

    Parameters
    ----------
    y, datax
        As in `qqnorm`.
    distribution, probs, qtype
        The quantile function to compare with, the two probabilities, and `type` of `quantile`.
    **pars
        `col`, `lty` and `lwd`.

    Examples
    --------
    >>> qqnorm(c(3, 1, 2, 7))
    >>> qqline(c(3, 1, 2, 7), col="red")
    """
    levels = finite_numbers(2)(probs, "probs")
    seen = quantiles_of(_known(y, "y"), levels, qtype)
    expected = numbers(distribution(vector(levels)))
    across, up = turned(expected, seen, datax)
    if not np.isfinite(slope := (up[1] - up[0]) / (across[1] - across[0])):
        raise ValueError("'a' and 'b' must be finite: the two quantiles are equal or not finite")
    draw_slope(current_panel(), up[0] - slope * across[0], slope, styled(qqline, pars))


@public
def qqplot(x: Any, y: Any, plot_it: bool = True, **options: Any) -> RList:
    """Plot the quantiles of two samples against each other, and return them invisibly as `x` and `y`.

    Parameters
    ----------
    x, y
        Numbers. The longer sample is interpolated to the length of the shorter.
    plot_it, **options
        As in `qqnorm`.

    Examples
    --------
    >>> qqplot(c(3, 1, 2), c(1, 2, 3, 4, 5)).y
    [1] 1 3 5
    """
    echo, samples = Echo(qqplot), (np.sort(_known(x, "x")), np.sort(_known(y, "y")))
    count = min(map(len, samples))
    across, up = (np.interp(np.linspace(0, len(v) - 1, count), np.arange(len(v)), v) for v in samples)
    if plot_it:
        draw_scatter(qqplot, paired(across, up, *argument_labels(echo)), **options)
    return echo.invisible(RList({"x": vector(across), "y": vector(up)}))
