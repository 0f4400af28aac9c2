"""Gamma draws with scale 1, by two algorithms of Ahrens and Dieter.

GD, for a shape of 1 or more, is in Communications of the ACM 25 (1982), 47-54; GS, for a smaller one, is
in Computing 12 (1974), 223-246. The letters and constants are the papers'.
"""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np

from rlike.core.types import Floats
from rlike.probability.laws.pieces import every
from rlike.probability.laws.special import polynomial
from rlike.probability.samplers.exponential import exponential
from rlike.probability.samplers.running import is_worth_a_walk, run, run_walk
from rlike.probability.samplers.sources import Block, Scout, Source

_Q0 = (0.0002424, 0.00024511, -0.00007388, 0.00144121, 0.00801191, 0.02083148, 0.04166669)
_NEAR_ZERO = (0.1233795, -0.1367177, 0.1423657, -0.1662921, 0.2000062, -0.250003, 0.3333333)
_LOWEST_T = -0.71874483771719


def gamma_draws(count: int, shape: Any) -> Floats:
    """For positive shapes."""
    if every(shape < 1):
        return run(_small_shape, count, shape, uses=3.7)
    if is_worth_a_walk(count, shape):
        return run_walk(_walk, count, shape, np.sqrt(shape - 0.5))
    return run(gamma, count, shape, uses=2.9)


def _walk(block: Block, draws: list[float], *columns: Iterable[float]) -> int:
    scout, (uniforms, normals), at = Scout(block), block.views(), 0
    with suppress(IndexError):
        for shape, s in zip(*columns, strict=True):
            if shape < 1.0:
                x, at = scout.step_from(at, _small_shape, shape)
                draws.append(x)
                continue
            if (t := normals[at]) >= 0.0:
                at += 2
            elif _is_squeezed(t, u := uniforms[at + 2], s):
                at += 3
            else:
                t, at = scout.step_from(at + 3, _quotient_test, t, u, s, shape)
            draws.append((root := s + 0.5 * t) * root)
    return at


def gamma(source: Source, shape: Any) -> Any:
    """A draw for a positive shape."""
    return source.either(shape < 1.0, _small_shape, _large_shape, shape)


def _small_shape(source: Source, shape: Any) -> Any:
    b = 1.0 + shape / math.e
    p = b * source.uniform()
    in_tail = p >= 1.0
    logarithm = source.log(source.where(in_tail, (b - p) / shape, p))
    x = source.where(in_tail, -logarithm, source.exp(source.minimum(logarithm, 0.0) / shape))
    bound = source.where(in_tail, (1.0 - shape) * source.log(source.where(in_tail, x, 1.0)), x)
    return source.unless(exponential(source) >= bound, x, _small_shape, shape)


def _large_shape(source: Source, shape: Any) -> Any:
    """The draw is (s + t/2)^2, where t is nearly normal."""
    s, t = source.sqrt(shape - 0.5), source.normal()
    root = s + 0.5 * source.unless(t >= 0.0, t, _squeeze, t, s, shape)
    return root * root


def _squeeze(source: Source, t: Any, s: Any, shape: Any) -> Any:
    u = source.uniform()
    return source.unless(_is_squeezed(t, u, s), t, _quotient_test, t, u, s, shape)


def _is_squeezed(t: Any, u: Any, s: Any) -> Any:
    return (5.656854 - 12.0 * s) * u <= t * t * t


def _quotient_test(source: Source, t: Any, u: Any, s: Any, shape: Any) -> Any:
    q0 = polynomial(_Q0, 1.0 / shape) / shape
    q = source.unless(s + 0.5 * t <= 0.0, -math.inf, _log_quotient, t, s, shape, q0)
    return source.unless(source.log(1.0 - u) <= q, t, _rejected, s, shape, q0)


def _rejected(source: Source, s: Any, shape: Any, q0: Any) -> Any:
    return _from_hat(source, s, shape, q0, *_hat(source, s, shape))


def _log_quotient(source: Source, t: Any, s: Any, shape: Any, q0: Any) -> Any:
    """The logarithm of the density of t over the normal density. At 0 it is q0."""
    v = t / (s + s)
    exact = 0.25 * t * t - s * t + (2.0 * shape - 1.0) * source.log(1.0 + v)
    return q0 + source.unless(abs(v) > 0.25, exact, _series, t, v)


def _series(_: Source, t: Any, v: Any) -> Any:
    return 0.5 * t * t * polynomial(_NEAR_ZERO, v) * v


def _hat(source: Source, s: Any, shape: Any) -> tuple[Any, Any, Any]:
    """The centre, width and height of the Laplace density that covers what the normal one leaves."""
    where, low, middle, s2 = source.where, shape <= 3.686, shape <= 13.022, shape - 0.5
    return (
        where(low, 0.463 + s + 0.178 * s2, where(middle, 1.654 + 0.0076 * s2, 1.77)),
        where(low, 1.235, where(middle, 1.68 / s + 0.275, 0.75)),
        where(low, 0.195 / s - 0.079 + 0.16 * s, where(middle, 0.062 / s + 0.024, 0.1515 / s)),
    )


def _from_hat(source: Source, s: Any, shape: Any, q0: Any, b: Any, sigma: Any, c: Any) -> Any:
    e, u = exponential(source), 2.0 * source.uniform() - 1.0
    t = b + source.copysign(sigma * e, u)
    q = source.unless(t < _LOWEST_T, 0.0, _log_quotient, t, s, shape, q0)
    accepted = (q > 0.0) & (c * abs(u) <= source.expm1(q) * source.exp(e - 0.5 * t * t))
    return source.unless(accepted, t, _from_hat, s, shape, q0, b, sigma, c)
