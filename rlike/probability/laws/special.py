"""What scipy.special lacks: densities that stay exact for large counts, and logarithms of far tails.

The densities follow Loader (2000), Fast and accurate computation of binomial probabilities. The continued
fractions are 8.9.1, 8.9.2 and 8.17.22 of NIST's Digital Library of Mathematical Functions.
"""

import math
from typing import Any

import numpy as np
import scipy

from rlike.probability.laws.pieces import either, patched, where

LOG_2PI = math.log(2 * math.pi)
_STIRLING = (1 / 1188, -1 / 1680, 1 / 1260, -1 / 360, 1 / 12)
_DEPTH = 40  # of the continued fractions, which converge quickly in the far tails


def polynomial(coefficients: tuple[float, ...], x: Any) -> Any:
    """Horner's rule, from the highest power down. NumPy's own is slow for one number."""
    total: Any = coefficients[0]
    for coefficient in coefficients[1:]:
        total = total * x + coefficient
    return total


def log_poisson(k: Any, mean: Any) -> Any:
    """The logarithm of mean^k exp(-mean) / k!, where k need not be whole."""
    saddle = -_stirling_error(k) - _deviance(k, mean) - 0.5 * (LOG_2PI + np.log(k))
    return where(k == 0, -mean, saddle)


def log_binomial(k: Any, rest: Any, p: Any, q: Any) -> Any:
    """The logarithm of the chance of k successes and `rest` failures, which need not be whole."""
    n = k + rest
    errors = _stirling_error(n) - _stirling_error(k) - _stirling_error(rest)
    saddle = errors - _deviance(k, n * p) - _deviance(rest, n * q) - 0.5 * (LOG_2PI + np.log(k / n * rest))
    return patched(patched(saddle, rest == 0, _log_run, n, p, q), k == 0, _log_run, n, q, p)


def _log_run(n: Any, p: Any, q: Any) -> Any:
    return where(n == 0, 0.0, n * where(q < 0.1, np.log1p(-q), np.log(p)))


def _stirling_error(n: Any) -> Any:
    return either(n <= 15, _small_stirling_error, _large_stirling_error, n)


def _large_stirling_error(n: Any) -> Any:
    return polynomial(_STIRLING, 1 / (n * n)) / n


def _small_stirling_error(n: Any) -> Any:
    return scipy.special.gammaln(n + 1) - (n + 0.5) * np.log(n) + n - 0.5 * LOG_2PI


def _deviance(k: Any, mean: Any) -> Any:
    gap = k - mean
    return k * where(abs(gap) < 0.5 * mean, np.log1p(gap / mean), np.log(k) - np.log(mean)) - gap


def gamma_tail(shape: Any, x: Any, lower: bool) -> Any:
    return (scipy.special.gammainc if lower else scipy.special.gammaincc)(shape, x)


def far_gamma_tail(shape: Any, x: Any, lower: bool) -> Any:
    """The logarithm of a `gamma_tail` that is close to underflow."""
    rest = 0.0
    for k in range(_DEPTH, 0, -1):
        if lower:
            rest = -(shape + k - 1) * x / (shape + 2 * k - 1 + k * x / (shape + 2 * k + rest))
        else:
            rest = k * (shape - k) / (x - shape + 2 * k + 1 + rest)
    return log_poisson(shape, x) + np.log(shape) - np.log((shape if lower else x - shape + 1) + rest)


def beta_tail(a: Any, b: Any, x: Any, y: Any, lower: bool) -> Any:
    """A tail of the beta distribution. `y` is 1 - x, with the digits that a subtraction would lose."""
    if not lower:
        a, b, x, y = b, a, y, x
    return patched(scipy.special.betainc(a, b, x), y < 1e-3, scipy.special.betaincc, b, a, y)


def far_beta_tail(a: Any, b: Any, x: Any, y: Any, lower: bool) -> Any:
    """The logarithm of a `beta_tail` that is close to underflow."""
    if not lower:
        a, b, x, y = b, a, y, x
    fraction = 1.0
    for m in range(_DEPTH, 0, -1):
        even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        odd = -(a + m - 1) * (a + b + m - 1) * x / ((a + 2 * m - 2) * (a + 2 * m - 1))
        fraction = 1 + odd / (1 + even / fraction)
    return log_binomial(a, b, x, y) + np.log(b / (a + b) / fraction)
