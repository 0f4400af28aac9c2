"""Algorithms BINV and BTPE of Kachitvichyanukul and Schmeiser (1988).

They are in Communications of the ACM 31, 216-222. The letters and constants are the paper's.
"""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
import scipy

from rlike.core.types import Floats
from rlike.probability.laws.pieces import every, patched, smaller, some, vary, where
from rlike.probability.laws.special import polynomial
from rlike.probability.samplers.inversion import counts_for
from rlike.probability.samplers.running import retried, run, run_attempts, run_in_step, run_walk
from rlike.probability.samplers.sources import Block, Scout, Source
from rlike.probability.stream import stream

_INVERTED_BELOW = 30
TOO_MANY_TRIALS = 2**31 - 1  # from here on R inverts the distribution function
OVERFLOWS_FROM = 1e8  # the variance from which an overflow in R lets in too many far draws
_MANY_TRIALS = 2**16
_STIRLING = (140 / 166320, -99 / 166320, 132 / 166320, -462 / 166320, 13860 / 166320)


def binomial_draws(count: int, size: Any, prob: Any) -> Floats:
    """For positive sizes and probabilities strictly between 0 and 1."""
    p = smaller(prob, 1 - prob)
    if every(size * p < _INVERTED_BELOW):
        rarer = run_in_step(_by_inversion, count, size, p)
    elif vary(size, p):
        rarer = _each_its_own(count, size, p)
    else:
        rarer = run_attempts(_attempt, count, *_hat(size, p))
    return where(prob > 0.5, size - rarer, rarer)


def _each_its_own(count: int, n: Any, p: Any) -> Floats:
    is_inverted = n * p < _INVERTED_BELOW
    if some(is_inverted & (n >= _MANY_TRIALS)):  # only then can inversion fail, and take more numbers
        return run(_either_way, count, is_inverted, *_hat(n, p), uses=3)
    draws = run_walk(_walk, count, is_inverted, *_hat(n, p))
    return patched(np.floor(draws), is_inverted, _inverse, draws, n, p)


def _either_way(source: Source, is_inverted: bool, n: float, p: float, *hat: float) -> Any:
    return _by_inversion(source, n, p) if is_inverted else retried(_attempt, source, n, p, *hat)


def _walk(block: Block, draws: list[float], *columns: Iterable[Any]) -> int:
    """It leaves to arrays the rounding of a count, and the inversion of a uniform number."""
    scout, uniforms, rows, used = Scout(block), block.uniforms.data, zip(*columns, strict=True), 0
    with suppress(IndexError):
        for is_inverted, n, p, middle, p1, p2, p4, c, left, right, log_odds, peak in rows:
            if is_inverted:
                draws.append(uniforms[used])
                used += 1
                continue
            at = used
            while (u := uniforms[at] * p4) > p1:
                if u <= p2:
                    x, height = _body_point(u, uniforms[at + 1], middle, p1, c)
                else:
                    x, height = _tail_point(scout, u, uniforms[at + 1], middle, p1, p2, c, left, right)
                is_possible = height <= 1.0 and 0.0 <= x < n + 1.0
                if is_possible and _is_under(scout, x, height, n, p, middle, log_odds, peak):
                    break
                at += 2
            else:
                x = _triangle_point(u, uniforms[at + 1], middle, p1)
            draws.append(x)
            used = at + 2
    return used


def _inverse(u: Floats, n: Any, p: Any) -> Floats:
    return counts_for(u, (1 - p) ** n, *_recurrence(n, p))


def _by_inversion(source: Source, n: Any, p: Any) -> Any:
    mass = source.unless(n < _MANY_TRIALS, (1 - p) ** n, _power_by_squaring, 1 - p, n)
    k = source.inverted(source.uniform(), mass, *_recurrence(n, p))
    return source.unless(k <= n, k, _by_inversion, n, p)


def _recurrence(n: Any, p: Any) -> tuple[Any, Any]:
    odds = p / (1 - p)
    return -odds, odds * (n + 1)


def _power_by_squaring(source: Source, base: Any, n: Any) -> Any:
    """With many trials, the rounding errors of R's way to a power change some draws."""
    power = 1.0
    for _ in range(31):
        power, base, n = power * source.where(n % 2 == 1, base, 1.0), base * base, n // 2
    return power


def _hat(n: Any, p: Any) -> tuple[Any, ...]:
    """The hat is a triangle, two parallelograms above it, and two exponential tails.

    The last value is the logarithm of the factorials in the probability of the mode.
    """
    q, fm = 1 - p, n * p + p
    mode = np.floor(fm)
    middle, p1 = mode + 0.5, np.floor(2.195 * np.sqrt(n * p * q) - 4.6 * q) + 0.5
    c = 0.134 + 20.5 / (15.3 + mode)
    left = (fm - middle + p1) / (fm - (middle - p1) * p)
    right = (middle + p1 - fm) / ((middle + p1) * q)
    left_rate, right_rate, p2 = left * (1 + 0.5 * left), right * (1 + 0.5 * right), p1 * (1 + 2 * c)
    p4, log_odds = p2 + c / left_rate + c / right_rate, np.log(p / q)
    peak = scipy.special.gammaln(mode + 1) + scipy.special.gammaln(n - mode + 1)
    return n, p, middle, p1, p2, p4, c, left_rate, right_rate, log_odds, peak


def _attempt(source: Source, *hat: Any) -> Any:
    """A count, or NaN."""
    middle, p1, _, p4 = hat[2:6]
    u, v = source.uniform() * p4, source.uniform()
    return source.unless(
        u <= p1, source.floor(_triangle_point(u, v, middle, p1)), _outside_triangle, u, v, *hat
    )


def _outside_triangle(source: Source, u: Any, v: Any, *hat: Any) -> Any:
    n, p, middle, p1, p2, _, c, left_rate, right_rate, log_odds, peak = hat
    body_x, body_height = _body_point(u, v, middle, p1, c)
    tail_x, tail_height = _tail_point(source, u, v, middle, p1, p2, c, left_rate, right_rate)
    x, height = source.where(u <= p2, body_x, tail_x), source.where(u <= p2, body_height, tail_height)
    impossible = (height > 1.0) | (x < 0.0) | (x >= n + 1.0)
    accepted = source.unless(impossible, False, _is_under, x, height, n, p, middle, log_odds, peak)
    return source.where(accepted, source.floor(x), math.nan)


def _triangle_point(u: Any, v: Any, middle: Any, p1: Any) -> Any:
    return middle - p1 * v + u


def _body_point(u: Any, v: Any, middle: Any, p1: Any, c: Any) -> tuple[Any, Any]:
    """The place and height in the parallelograms that two numbers stand for."""
    x = middle - p1 + (u - p1) / c
    return x, v * c + 1.0 - abs(middle - x) / p1


def _tail_point(
    source: Source, u: Any, v: Any, middle: Any, p1: Any, p2: Any, c: Any, left_rate: Any, right_rate: Any
) -> tuple[Any, Any]:
    """As `_body_point`, in the tails."""
    p3 = p2 + c / left_rate
    signed_rate = source.where(u <= p3, -left_rate, right_rate)
    x = middle + (source.copysign(p1, signed_rate) - source.log(v) / signed_rate)
    return x, v * (u - source.where(u <= p3, p2, p3)) * abs(signed_rate)


def _is_under(
    source: Source, x: Any, height: Any, n: Any, p: Any, middle: Any, log_odds: Any, peak: Any
) -> Any:
    """Whether the height is under the probability of the count below x, over that of the mode m."""
    k, m, level = source.floor(x) + 0.0, middle - 0.5, source.log(height)
    exact = peak - source.lgamma(k + 1.0) - source.lgamma(n - k + 1.0) + (k - m) * log_odds
    distance = abs(k - m)
    is_near = (distance <= 20.0) | (distance >= 0.5 * n * p * (1.0 - p) - 1.0)
    return level <= source.unless(is_near, exact, _squeezed_ratio, level, k, m, n, p)


def _squeezed_ratio(source: Source, level: Any, k: Any, m: Any, n: Any, p: Any) -> Any:
    """Two bounds around the normal curve settle most levels."""
    distance, variance = abs(k - m), n * p * (1.0 - p)
    square = distance * distance
    if stream.seed is not None:
        square = (square + 2.0**31) % 2.0**32 - 2.0**31  # R's integers overflow here, and its draws show it
    normal = -square / (2.0 * variance)
    rho = distance / variance * ((distance * (distance / 3.0 + 0.625) + 1 / 6) / variance + 0.5)
    return source.unless(abs(level - normal) > rho, normal, _stirling_ratio, k, m, n, p)


def _stirling_ratio(source: Source, k: Any, m: Any, n: Any, p: Any) -> Any:
    log, q = source.log, 1 - p
    x1, f1, z, w = k + 1, m + 1, n + 1 - m, n - k + 1
    ratio = (m + 0.5) * log(f1 / x1) + (n - m + 0.5) * log(z / w) + (k - m) * log(w * p / (x1 * q))
    return ratio + sum(polynomial(_STIRLING, 1 / (x * x)) / x for x in (f1, z, x1, w))
