"""Algorithm PD of Ahrens and Dieter (1982), ACM Transactions on Mathematical Software 8, 163-179.

The letters and constants are the paper's.
"""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np

from rlike.core.types import Floats
from rlike.probability.laws.pieces import every, patched
from rlike.probability.laws.special import polynomial
from rlike.probability.samplers.exponential import exponential
from rlike.probability.samplers.inversion import counts_for
from rlike.probability.samplers.running import is_worth_a_walk, run, run_in_step, run_walk
from rlike.probability.samplers.sources import Block, Scout, Source

_INVERTED_BELOW = 10.0
_LOW_BY = 1.1484  # only a count that is further below the mean can be rejected
_NEAR_ZERO = (0.125006, -0.1384794, 0.1421878, -0.1661269, 0.2000118, -0.2500068, 0.3333333, -0.5)
_ROOT_2PI = math.sqrt(2 * math.pi)


def poisson_draws(count: int, mean: Any) -> Floats:
    """For positive means."""
    if every(is_inverted := mean < _INVERTED_BELOW):
        return run_in_step(_by_inversion, count, mean)
    if not is_worth_a_walk(count, mean):
        return run(poisson, count, mean, uses=2.7)
    draws = run_walk(_walk, count, mean, np.sqrt(mean), np.floor(mean - _LOW_BY))
    return patched(np.floor(draws), is_inverted, lambda u, m: counts_for(u, np.exp(-m), 0.0, m), draws, mean)


def _walk(block: Block, draws: list[float], *columns: Iterable[float]) -> int:
    """It leaves to arrays the rounding of a count, and the inversion of a uniform number."""
    scout, (uniforms, normals), at = Scout(block), block.views(), 0
    with suppress(IndexError):
        for mean, sd, sure in zip(*columns, strict=True):
            if mean < _INVERTED_BELOW:
                x, at = uniforms[at], at + 1
            elif (x := mean + sd * normals[at]) >= sure:
                at += 2
            elif x < 0.0:
                x, at = scout.step_from(at + 2, _from_hat, mean)
            elif _is_squeezed(k := x // 1.0, u := uniforms[at + 2], mean):
                at += 3
            else:
                x, at = scout.step_from(at + 3, _quotient_test, k, u, mean)
            draws.append(x)
    return at


def poisson(source: Source, mean: Any) -> Any:
    """A draw for a positive mean."""
    return source.either(mean < _INVERTED_BELOW, _by_inversion, _from_normal, mean)


def _by_inversion(source: Source, mean: Any) -> Any:
    return source.inverted(source.uniform(), source.exp(-mean), 0.0, mean)


def _from_normal(source: Source, mean: Any) -> Any:
    k = source.floor(mean + source.sqrt(mean) * source.normal())
    return source.unless(k >= source.floor(mean - _LOW_BY), k, _below_mean, k, mean)


def _below_mean(source: Source, k: Any, mean: Any) -> Any:
    return source.either(k < 0, lambda source, _, mean: _from_hat(source, mean), _squeeze, k, mean)


def _squeeze(source: Source, k: Any, mean: Any) -> Any:
    u = source.uniform()
    return source.unless(_is_squeezed(k, u, mean), k, _quotient_test, k, u, mean)


def _is_squeezed(k: Any, u: Any, mean: Any) -> Any:
    gap = mean - k
    return 6.0 * mean * mean * u >= gap * gap * gap


def _quotient_test(source: Source, k: Any, u: Any, mean: Any) -> Any:
    accepted = (1.0 - u) * _normal_mass(source, k, mean) <= _poisson_mass(source, k, mean)
    return source.unless(accepted, k, _from_hat, mean)


def _from_hat(source: Source, mean: Any) -> Any:
    """Draw from what the normal distribution leaves, under a Laplace density."""
    e, u = exponential(source), 2.0 * source.uniform() - 1.0
    t = 1.8 + source.copysign(e, u)
    k = source.floor(mean + source.sqrt(mean) * t)
    excess = source.unless(t <= -0.6744, -1.0, _excess, k, mean)
    return source.unless(0.1069 / mean * abs(u) <= excess * source.exp(e), k, _from_hat, mean)


def _excess(source: Source, k: Any, mean: Any) -> Any:
    return _poisson_mass(source, k, mean) - _normal_mass(source, k, mean)


def _poisson_mass(source: Source, k: Any, mean: Any) -> Any:
    return source.either(k < 10, _exact_mass, _stirling_mass, k, mean)


def _exact_mass(source: Source, k: Any, mean: Any) -> Any:
    return source.exp(k * source.log(mean) - mean - source.lgamma(k + 1))


def _stirling_mass(source: Source, k: Any, mean: Any) -> Any:
    delta, v = 1.0 / (12.0 * k), (mean - k) / k
    series, exact = k * v * v * polynomial(_NEAR_ZERO, v), k * source.log(1.0 + v) - (mean - k)
    exponent = source.where(abs(v) <= 0.25, series, exact) - (delta - 4.8 * delta * delta * delta)
    return source.exp(exponent) / (_ROOT_2PI * source.sqrt(k))


def _normal_mass(source: Source, k: Any, mean: Any) -> Any:
    """The normal probability between k and k + 1."""
    b1 = 1.0 / (24.0 * mean)
    b2 = 0.3 * b1 * b1
    c3 = b1 * b2 / 7.0
    c2, c1, c0 = b2 - 15.0 * c3, b1 - 6.0 * b2 + 45.0 * c3, 1.0 - b1 + 3.0 * b2 - 15.0 * c3
    x2 = (k + 0.5 - mean) ** 2 / mean
    return (((c3 * x2 + c2) * x2 + c1) * x2 + c0) * source.exp(-0.5 * x2) / (_ROOT_2PI * source.sqrt(mean))
