"""Kernel density estimates and LOWESS: curves that are computed first and drawn afterwards."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.base.ordering import stable_order
from rlike.base.quantiles import quantiles_of
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.generics import summary
from rlike.core.naming import match_choice, r_name
from rlike.core.records import Record, printout
from rlike.core.types import Floats
from rlike.language.deparse import deparse_lines
from rlike.language.echo import Echo
from rlike.language.syntax import Call
from rlike.values.atoms import number, numbers
from rlike.values.frames import frame
from rlike.values.lists import RList
from rlike.values.vectors import Vector, vector
lazy from rlike.graphics.coordinates import points_of
lazy from rlike.graphics.smoother import sorted_lowess

_MOST_POINTS = 2**22
_EXTENSION = 4  # how many bandwidths the working grid reaches past the ends
_RULES = {"nrd0": 0.9, "nrd": 1.06}
# Each kernel on the interval from -1 to 1, and its variance there.
_KERNELS: dict[str, tuple[Callable[[Floats], Any], float]] = {
    "epanechnikov": (lambda u: 0.75 * (1 - u**2), 1 / 5),
    "rectangular": (lambda u: 0.5, 1 / 3),
    "triangular": (lambda u: 1 - u, 1 / 6),
    "biweight": (lambda u: 15 / 16 * (1 - u**2) ** 2, 1 / 7),
    "cosine": (lambda u: (1 + np.cos(np.pi * u)) / 2, 1 / 3 - 2 / np.pi**2),
    "optcosine": (lambda u: np.pi / 4 * np.cos(np.pi * u / 2), 1 - 8 / np.pi**2),
}


@dataclass(frozen=True, repr=False, eq=False)
class Density(Record):
    """A density `y` at the points `x`, estimated from `n` values with the bandwidth `bw`."""

    FIELDS = ("x", "y", "bw", "n", "old.coords", "call", "data.name", "has.na")

    x: Vector
    y: Vector
    bw: float
    n: int
    call: str
    data_name: str
    old_coords: bool = False
    has_na: bool = False


@printout.register(Density)
def _density_lines(x: Density, /, digits: int | None = None) -> list[str]:
    data = f"Data: {x.data_name} ({x.n} obs.);\tBandwidth 'bw' = {x.bw:.{digits or 4}g}"
    table = summary(frame({"x": x.x, "y": x.y}), **({} if digits is None else {"digits": digits}))
    return ["", "Call:", f"\t{x.call}", "", data, "", *printout(table)]


@public
def density(
    x: Any,
    bw: Any = "nrd0",
    adjust: float = 1,
    kernel: str = "gaussian",
    weights: Any = None,
    *,
    n: int = 512,
    from_: float | None = None,
    to: float | None = None,
    cut: float = 3,
    na_rm: bool = False,
) -> Density:
    """Estimate a density with a kernel. Draw the result with `plot`, `lines` or `polygon`.

    Parameters
    ----------
    x, weights
        Numbers, and their weights, which should sum to 1.
    bw, adjust
        The standard deviation of the kernel, or the rule "nrd0" or "nrd"; and a factor for it.
    kernel : str
        "gaussian", "epanechnikov", "rectangular", "triangular", "biweight", "cosine" or "optcosine".
    n, from_, to, cut
        The number of points and their range; by default `cut` bandwidths past the data.
    na_rm : bool
        Whether to leave out missing values.

    Examples
    --------
    >>> round(density(c(1, 2, 2, 3, 5, 8)).bw, 4)
    1.1734
    """
    kernel = match_choice(kernel, ["gaussian", *_KERNELS], "kernel")
    values, masses, count = _weighted_sample(x, weights, na_rm)
    if isinstance(bw, str) and weights is not None and np.ptp(masses) > 0:
        warn("Selecting bandwidth *not* using 'weights'")
    width = number(adjust, "adjust") * (_bandwidth(values, bw) if isinstance(bw, str) else number(bw, "bw"))
    if not 0 < width < np.inf:
        raise ValueError(f"'bw' is not positive. It must be finite and above 0, but is {width:g}")
    start = values.min() - number(cut, "cut") * width if from_ is None else number(from_, "from_")
    stop = values.max() + number(cut, "cut") * width if to is None else number(to, "to")
    if not 0 <= stop - start < np.inf:
        raise ValueError(f"non-finite 'from' or 'to', or in the wrong order: they are {start:g} and {stop:g}")
    if not 1 <= number(n, "n") <= _MOST_POINTS:
        raise ValueError(f"'n' must be a number of points from 1 to {_MOST_POINTS:,}, not {n}")
    at, echo = np.linspace(start, stop, int(n)), Echo(density)
    heights = _smoothed(values, masses, kernel, width, at, stop)
    return Density(vector(at), vector(heights), width, count, _call(echo), echo.text("x", 0))


def _call(echo: Echo) -> str:
    names = ("x", "bw", "adjust", "kernel", "weights", "n", "from_", "to", "cut", "na_rm")
    given = {r_name(x): echo.shown(x, i) for i, x in enumerate(names) if i == 0 or echo.is_given(x, i)}
    return "    ".join(
        map(str.lstrip, deparse_lines(Call("density.default", tuple(given.values()), tuple(given))))
    )


def _weighted_sample(x: Any, weights: Any, na_rm: bool) -> tuple[Floats, Floats, int]:
    """The finite values, their masses (or one for all), and the count of those that are not missing."""
    values = numbers(x).ravel()
    known, finite = ~np.isnan(values), np.isfinite(values)
    if not (na_rm or known.all()):
        raise ValueError("'x' contains missing values; leave them out with na_rm=True")
    if not finite.any():
        raise ValueError("need at least 2 points to select a bandwidth automatically: x has no finite values")
    count = int(np.count_nonzero(known))
    if weights is None:
        return values if finite.all() else values[finite], np.array([1 / count]), count
    masses = numbers(weights, "weights").ravel()
    if len(masses) != len(values):
        raise ValueError(f"'x' and 'weights' have unequal length: {len(values)} and {len(masses)}")
    if not (np.isfinite(masses[known]) & (masses[known] >= 0)).all():
        raise ValueError("'weights' must all be finite, and 'weights' must not be negative")
    if abs(masses.sum() - 1) < 1.5e-8:
        masses = masses / masses[known].sum()
    else:
        warn("sum(weights) != 1  -- will not get true density")
    return values[finite], masses[finite], count


def _bandwidth(values: Floats, rule: str) -> float:
    """Silverman's rule of thumb, or Scott's variant of it."""
    if rule.lower() not in _RULES:
        raise ValueError(f'unknown bandwidth rule "{rule}"; bw takes a number, "nrd0" or "nrd"')
    if len(values) < 2:
        raise ValueError("need at least 2 points to select a bandwidth automatically; give bw a number")
    deviation = values.std(ddof=1) if np.ptp(values) else 0
    spread = min(deviation, np.ptp(quantiles_of(values, np.array([0.25, 0.75]))) / 1.34)
    if rule.lower() == "nrd0":
        spread = spread or deviation or abs(values[0]) or 1
    return float(_RULES[rule.lower()] * spread * len(values) ** -0.2)


def _smoothed(values: Floats, masses: Floats, kernel: str, width: float, at: Floats, stop: float) -> Floats:
    """Share each mass between its two neighbours on a fine grid, and convolve with the kernel."""
    size = max(512, 1 << (len(at) - 1).bit_length())
    grid, step = np.linspace(at[0] - _EXTENSION * width, stop + _EXTENSION * width, size, retstep=True)
    places = np.clip((values - grid[0]) / step + 1, 0, size + 1)  # the cells 0 and size + 1 lie outside
    cells = places.astype(np.intp)
    upper = np.bincount(cells, (places - cells) * masses, size + 2)
    whole = (
        np.bincount(cells, None, size + 2) * masses
        if len(masses) == 1
        else np.bincount(cells, masses, size + 2)
    )
    binned = (whole - upper)[1:-1] + upper[:-2]
    distances = step * (size - np.abs(np.arange(2 * size) - size))
    transform = np.fft.rfft(binned, 2 * size) * np.fft.rfft(_kernel(kernel, distances / width) / width)
    return np.interp(at, grid, np.fft.irfft(transform)[:size].clip(0))


def _kernel(name: str, distances: Floats) -> Floats:
    """The kernel with a standard deviation of 1."""
    if name == "gaussian":
        return np.exp(-0.5 * distances**2) / np.sqrt(2 * np.pi)
    shape, variance = _KERNELS[name]
    scaled = distances * variance**0.5
    return np.where(scaled < 1, shape(scaled) * variance**0.5, 0)


@public
def lowess(x: Any, y: Any = None, f: float = 2 / 3, iter: int = 3, delta: float | None = None) -> RList:
    """Smooth a scatter plot by robust local lines. Gives sorted `x` and the smooth `y`, for `lines`.

    Parameters
    ----------
    x, y
        The points, as in `plot`.
    f : float
        The share of the points that each local line rests on.
    iter : int
        How many times to fit again with less weight on outliers.
    delta : float
        Points this close are interpolated; by default a hundredth of the range of `x`.

    Examples
    --------
    >>> lowess(c(1, 2, 3, 4, 5, 6), c(2, 4, 3, 7, 6, 9), f=1, iter=0).y
    [1] 2.108298 3.270461 4.482036 5.618018 7.119468 8.589095
    """
    across, up, *_ = points_of(x, y)
    if len(across) == 0 or not (np.isfinite(across).all() and np.isfinite(up).all()):
        raise ValueError(
            "NA/NaN/Inf in the points, or none at all: lowess needs finite x and y; see na_omit()"
        )
    if not 0 < (span := number(f, "f")) < np.inf:
        raise ValueError(f"'f' must be finite and > 0, not {span:g}")
    if not 0 <= (rounds := number(iter, "iter")) <= 1000:
        raise ValueError(f"'iter' must be finite and >= 0, and at most 1000, not {rounds:g}")
    if delta is not None and not 0 <= (delta := number(delta, "delta")) < np.inf:
        raise ValueError(f"'delta' must be finite and > 0, not {delta:g}")
    order = stable_order(across)
    across = across[order]
    smooth = np.interp(across, *sorted_lowess(across, up[order], span, int(rounds), delta))
    return RList({"x": vector(across), "y": vector(smooth)})
