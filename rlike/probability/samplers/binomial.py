"""Algorithms BINV and BTPE of Kachitvichyanukul and Schmeiser (1988).

They are in Communications of the ACM 31, 216-222. The letters and constants are the paper's.
"""

import math
from typing import Any

from rlike.probability.laws.special import polynomial
from rlike.probability.samplers.sources import Source
from rlike.probability.stream import stream

INVERTED_BELOW = 30
TOO_MANY_TRIALS = 2**31 - 1  # from here on R inverts the distribution function
OVERFLOWS_FROM = 1e8  # the variance from which an overflow in R lets in too many far draws
_MANY_TRIALS = 2**16
_STIRLING = (140 / 166320, -99 / 166320, 132 / 166320, -462 / 166320, 13860 / 166320)


def binomial(source: Source, size: Any, prob: Any) -> Any:
    """A draw for a positive size and a probability strictly between 0 and 1."""
    p = source.minimum(prob, 1 - prob)
    rarer = source.either(size * p < INVERTED_BELOW, _by_inversion, _by_rejection, size, p)
    return source.where(prob > 0.5, size - rarer, rarer)


def _by_inversion(source: Source, n: Any, p: Any) -> Any:
    odds = p / (1 - p)
    mass = source.unless(n < _MANY_TRIALS, (1 - p) ** n, _power_by_squaring, 1 - p, n)
    k = source.count(mass, -odds, odds * (n + 1))
    return source.unless(k <= n, k, _by_inversion, n, p)


def _power_by_squaring(source: Source, base: Any, n: Any) -> Any:
    """With many trials, the rounding errors of R's way to a power change some draws."""
    power = 1.0
    for _ in range(31):
        power, base, n = power * source.where(n % 2 == 1, base, 1.0), base * base, n // 2
    return power


def _by_rejection(source: Source, n: Any, p: Any) -> Any:
    return _attempt(source, *hat_of(source, n, p))


def hat_of(source: Source, n: Any, p: Any) -> tuple[Any, ...]:
    """The hat is a triangle, two parallelograms above it, and two exponential tails."""
    q, peak = 1 - p, n * p + p
    middle = source.floor(peak) + 0.5
    p1 = source.floor(2.195 * source.sqrt(n * p * q) - 4.6 * q) + 0.5
    c = 0.134 + 20.5 / (15.3 + source.floor(peak))
    left = (peak - middle + p1) / (peak - (middle - p1) * p)
    right = (middle + p1 - peak) / ((middle + p1) * q)
    left_rate, right_rate, p2 = left * (1 + 0.5 * left), right * (1 + 0.5 * right), p1 * (1 + 2 * c)
    return n, p, middle, p1, p2, p2 + c / left_rate + c / right_rate, c, left_rate, right_rate


def _attempt(source: Source, *hat: Any) -> Any:
    _, _, middle, p1, _, p4, _, _, _ = hat
    u, v = source.uniform() * p4, source.uniform()
    return source.unless(u <= p1, source.floor(middle - p1 * v + u), _outside_triangle, u, v, *hat)


def _outside_triangle(source: Source, u: Any, v: Any, *hat: Any) -> Any:
    n, p, middle, p1, p2, _, c, left_rate, right_rate = hat
    body_x, body_height = body_point(u, v, middle, p1, c)
    tail_x, tail_height = tail_point(source, u, v, middle, p1, p2, c, left_rate, right_rate)
    k = source.floor(source.where(u <= p2, body_x, tail_x))
    height = source.where(u <= p2, body_height, tail_height)
    impossible = (k < 0) | (k > n) | (height > 1)
    log_ratio = source.unless(impossible, -math.inf, _log_ratio_to_mode, k, middle - 0.5, n, p)
    return source.unless(source.log(height) <= log_ratio, k, _attempt, *hat)


def body_point(u: Any, v: Any, middle: Any, p1: Any, c: Any) -> tuple[Any, Any]:
    """The place and height in the parallelograms that two numbers stand for."""
    x = middle - p1 + (u - p1) / c
    return x, v * c + 1.0 - abs(middle - x) / p1


def tail_point(
    source: Source, u: Any, v: Any, middle: Any, p1: Any, p2: Any, c: Any, left_rate: Any, right_rate: Any
) -> tuple[Any, Any]:
    """As `body_point`, in the tails."""
    p3 = p2 + c / left_rate
    is_left, where = u <= p3, source.where
    rate = where(is_left, left_rate, right_rate)
    outward = p1 - source.log(v) / rate
    return middle + where(is_left, -outward, outward), v * (u - where(is_left, p2, p3)) * rate


def _log_ratio_to_mode(source: Source, k: Any, m: Any, n: Any, p: Any) -> Any:
    """The logarithm of the probability of k over that of the mode m."""
    distance = abs(k - m)
    is_far = (distance > 20) & (distance < n * p * (1 - p) / 2 - 1)
    return source.either(is_far, _squeezed_ratio, _exact_ratio, k, m, n, p)


def _exact_ratio(source: Source, k: Any, m: Any, n: Any, p: Any) -> Any:
    lgamma = source.lgamma
    choices = lgamma(m + 1) + lgamma(n - m + 1) - lgamma(k + 1) - lgamma(n - k + 1)
    return choices + (k - m) * source.log(p / (1 - p))


def _squeezed_ratio(source: Source, k: Any, m: Any, n: Any, p: Any) -> Any:
    """The paper's form of Stirling's formula, held between its two bounds around the normal curve."""
    log, q = source.log, 1 - p
    x1, f1, z, w = k + 1, m + 1, n + 1 - m, n - k + 1
    ratio = (m + 0.5) * log(f1 / x1) + (n - m + 0.5) * log(z / w) + (k - m) * log(w * p / (x1 * q))
    ratio += sum(polynomial(_STIRLING, 1 / (x * x)) / x for x in (f1, z, x1, w))
    distance, variance = abs(k - m), n * p * q
    square = distance * distance
    if stream.seed is not None:
        square = (square + 2**31) % 2**32 - 2**31  # R's integers overflow here, and its draws show it
    normal = -square / (2 * variance)
    rho = distance / variance * ((distance * (distance / 3 + 0.625) + 1 / 6) / variance + 0.5)
    return source.where(ratio < normal - rho, normal - rho, source.minimum(ratio, normal + rho))
