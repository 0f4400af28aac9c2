"""Draws that are made of other draws, in R's order."""

import math
from typing import Any

from rlike.probability.samplers.exponential import exponential
from rlike.probability.samplers.gamma import gamma
from rlike.probability.samplers.poisson import poisson
from rlike.probability.samplers.sources import Source


def chi_squared(source: Source, df: Any) -> Any:
    return 2 * source.unless(df == 0, 0.0, gamma, df / 2)


def noncentral_chi_squared(source: Source, df: Any, ncp: Any) -> Any:
    return chi_squared(source, 2 * _count(source, ncp / 2)) + chi_squared(source, df)


def student(source: Source, df: Any) -> Any:
    return _ratio(source.normal(), source.sqrt(_mean_square(source, df)))


def fisher(source: Source, df1: Any, df2: Any) -> Any:
    return _ratio(_mean_square(source, df1), _mean_square(source, df2))


def geometric(source: Source, odds: Any) -> Any:
    return _count(source, exponential(source) * odds)


def negative_binomial(source: Source, size: Any, scale: Any) -> Any:
    return _count(source, scale * gamma(source, size))


def _count(source: Source, mean: Any) -> Any:
    return source.unless((mean == 0) | (mean == math.inf), mean, poisson, mean)


def _mean_square(source: Source, df: Any) -> Any:
    shape = df / 2.0
    return source.unless(df == math.inf, 1.0, gamma, shape) / source.where(df == math.inf, 1.0, shape)


def _ratio(above: Any, below: Any) -> Any:
    """With very few degrees of freedom a draw can be 0, and Python's floats refuse to divide by it."""
    try:
        return above / below
    except ZeroDivisionError:
        return above * math.inf
