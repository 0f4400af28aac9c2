"""How R writes numbers: one notation and one count of decimals for all that are shown together."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from rlike.core.rounding import round_significant
from rlike.core.settings import settings
from rlike.core.types import Array
from rlike.printing.numerals import with_decimals

EPSILON = float(np.finfo(float).eps)
_SHORT = 50  # up to this length, looking at every number is quicker than NumPy's calls


def format_numbers(
    values: Sequence[float] | Array, digits: int | None = None, *, nsmall: int = 0, na: str = "NA"
) -> list[str]:
    """Write numbers with the fewest decimals that give each its `digits` significant digits.

    The notation is fixed unless scientific is narrower. The texts are not padded.
    """
    digits = digits or settings.digits
    if len(values) <= _SHORT or digits > 10:
        decimals, letter = _common_format(_listed(values), digits, nsmall)
    else:
        values = np.asarray(values, float)
        decimals, letter = _common_format(_most_demanding(values, digits), digits, nsmall)
        if letter == "f" and np.isfinite(values).all():
            return with_decimals(values + 0.0, decimals)
    spec = f"%.{decimals}{letter}"
    # Adding zero turns -0.0 into 0.0.
    return [spec % (x + 0.0) if math.isfinite(x) else _not_finite(x, na) for x in _listed(values)]


def _listed(values: Sequence[float] | Array) -> Sequence[float]:
    return values.tolist() if isinstance(values, np.ndarray) else values


def _most_demanding(values: Array, digits: int) -> list[float]:
    """The few numbers that settle the format of all: the extremes, and those that need most digits."""
    values = values[np.isfinite(values) & (values != 0)]
    if not len(values):
        return []
    sizes = np.abs(values).clip(min=1e-290)
    powers = np.floor(np.log10(sizes))
    mantissas = np.rint(sizes * 10.0 ** (digits - 1 - powers)).astype(np.int64)
    needed = np.count_nonzero(mantissas % 10 ** np.arange(1, digits + 1)[:, None], axis=0)
    places = [values.argmin(), values.argmax(), sizes.argmin(), needed.argmax(), (needed - powers).argmax()]
    return values[places].tolist()


def format_number(value: float, digits: int | None = None, *, nsmall: int = 0, na: str = "NA") -> str:
    """One number, as R's `format` writes it."""
    return format_numbers([float(value)], digits, nsmall=nsmall, na=na)[0]


def summary_digits(digits: int | None) -> int:
    """The digits asked for, or else the few that R shows of a fit or a summary."""
    return digits or max(3, settings.digits - 3)


def format_signif(value: float, digits: int, *, na: str = "NA") -> str:
    """R's `format(signif(value, digits))`: unlike `format_number`, it also rounds the whole part."""
    return format_number(float(round_significant(np.float64(value), digits)), na=na)  # type: ignore[arg-type]


def format_g(value: float, digits: int, *, na: str = "NA") -> str:
    """R's `formatC(value, digits)`: C's %g, at least one wider than its digits."""
    return (f"{value:.{digits}g}" if math.isfinite(value) else _not_finite(value, na)).rjust(digits + 1)


def number_as_text(value: float) -> str:
    """A number as `as.character` and `paste` write it: up to 15 significant digits."""
    is_always_fixed = 1e-3 <= abs(value) < 99999 and settings.scipen >= 0
    return f"{value:.15g}" if is_always_fixed else format_number(value, 15)


def format_percents(probabilities: Iterable[float], digits: int = 3) -> list[str]:
    """The headings of an interval's bounds: `2.5 %`, `97.5 %`."""
    percents = [100 * probability for probability in probabilities]
    decimals = _Extent(percents, digits).decimals
    return [f"{percent:.{decimals}f} %" for percent in percents]


def format_p_values(
    values: Sequence[float] | Array, digits: int | None = None, *, eps: float = EPSILON, na: str = "NA"
) -> list[str]:
    """P-values as R's `format.pval` writes them: those under `eps` show as a bound."""
    digits = digits or max(1, settings.digits - 2)
    numbers = _listed(values)
    texts = [na] * len(numbers)
    least_fixed = 1e-4 if digits > 1 else 1e-3
    large = [i for i, p in enumerate(numbers) if p >= eps and p >= least_fixed]
    small = [i for i, p in enumerate(numbers) if eps <= p < least_fixed]
    for group in (large, small):
        if group:
            for i, text in zip(group, format_numbers([numbers[i] for i in group], digits), strict=True):
                texts[i] = text
    if tiny := [i for i, p in enumerate(numbers) if p < eps]:
        bound = _bound(eps, digits, max((len(texts[i]) for i in large + small), default=None))
        for i in tiny:
            texts[i] = bound
    return texts


def _bound(eps: float, digits: int, room: int | None) -> str:
    """`< 2.2e-16`, shortened to fit the room that the other p-values take."""
    digits = max(1, digits - 2)
    if room is not None and digits > 1 and digits + 6 > room:
        digits = max(1, room - 7)
    tight = digits == 1 and (room is None or room <= 6)
    return ("<" if tight else "< ") + format_number(eps, digits)


def _not_finite(value: float, na: str) -> str:
    return na if math.isnan(value) else "Inf" if value > 0 else "-Inf"


class _Extent:
    """The room that finite numbers need in each notation."""

    __slots__ = ("decimals", "fixed_width", "scientific_width", "significant")

    def __init__(self, numbers: Iterable[float], digits: int) -> None:
        spec = f".{digits - 1}e"
        left = significant = 1
        decimals = sign = 0
        exponent_width = 4
        for x in numbers:
            if not math.isfinite(x):
                continue
            mantissa, _, exponent = format(abs(x), spec).partition("e")
            power, needed = int(exponent), len(mantissa.rstrip("0")) - 1 or 1
            whole = power + 1 if power > 0 else 1
            if power >= digits and abs(x) < 10.0**power - 0.5:
                whole -= 1  # 99999 rounds up to 1e+05, but fixed notation writes it in full
            if x < 0:
                whole, sign = whole + 1, 1
            if whole > left:
                left = whole
            if needed > significant:
                significant = needed
            if needed - power - 1 > decimals:
                decimals = needed - power - 1
            if len(exponent) > 3:
                exponent_width = 5
        self.decimals, self.significant = decimals, significant
        self.fixed_width = left + (decimals + 1 if decimals else 0)
        self.scientific_width = sign + significant + (significant > 1) + exponent_width


def _common_format(numbers: Iterable[float], digits: int, nsmall: int) -> tuple[int, str]:
    """The decimals, and C's letter for the notation."""
    extent = _Extent(numbers, digits)
    if extent.fixed_width <= extent.scientific_width + settings.scipen:
        return max(extent.decimals, nsmall), "f"
    return extent.significant - 1, "e"
