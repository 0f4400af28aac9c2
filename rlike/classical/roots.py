"""Brent's (1973) search for a zero, step for step as he published it.

R stops this search at four decimals and prints seven, so the printed intervals of `fisher_test` and
`wilcox_test` depend on its every step. SciPy's `brentq` accepts steps by another rule.
"""

import math
from collections.abc import Callable

from rlike.printing.numbers import EPSILON


def find_zero(f: Callable[[float], float], a: float, b: float, tolerance: float = EPSILON**0.25) -> float:
    """A zero of `f` between `a` and `b`, where its signs differ."""
    fa, fb = f(a), f(b)
    c, fc = a, fa  # b is the best guess, a the one before, and the zero lies between b and c
    while True:
        last_step = b - a
        if abs(fc) < abs(fb):
            a, b, c, fa, fb, fc = b, c, b, fb, fc, fb
        least, step = 2 * EPSILON * abs(b) + tolerance / 2, (c - b) / 2
        if not (abs(step) > least and abs(fb) > 0):
            return b
        if abs(last_step) >= least and abs(fa) > abs(fb):
            p, q = _interpolated(a, b, c, fa, fb, fc)
            if p < 1.5 * step * q - abs(least * q) / 2 and p < abs(last_step * q / 2):
                step = p / q
        a, fa = b, fb
        b += step if abs(step) >= least else math.copysign(least, step)
        fb = f(b)
        if (fb > 0) == (fc > 0):
            c, fc = a, fa


def _interpolated(a: float, b: float, c: float, fa: float, fb: float, fc: float) -> tuple[float, float]:
    """The secant's step, or the inverse parabola's, as a fraction with a positive numerator."""
    s = fb / fa
    if a == c:
        p, q = (c - b) * s, 1 - s
    else:
        t, r = fa / fc, fb / fc
        p, q = s * ((c - b) * t * (t - r) - (b - a) * (r - 1)), (t - 1) * (r - 1) * (s - 1)
    return (p, -q) if p > 0 else (-p, q)
