"""The columns of statistics and p-values that the tables of this package share."""

import numpy as np
from scipy import special

from rlike.core.types import Floats


def chi_squared_tail(statistics: Floats, df: Floats) -> Floats:
    """Missing where there is nothing to test."""
    return np.where((df > 0) & (statistics >= 0), special.chdtrc(df, statistics), np.nan)


def f_tail(statistics: Floats, df: Floats, error_df: float | Floats) -> Floats:
    if np.isinf(error_df).all():
        return chi_squared_tail(statistics * df, df)
    return special.fdtrc(df, error_df, statistics)


def f_test(squares: Floats, df: Floats, variance: float | Floats, error_df: float | Floats) -> list[Floats]:
    """The statistics and their p-values. Squares and degrees of freedom may both be negative."""
    statistics = squares / df / variance
    statistics[(df == 0) | (statistics < 0)] = np.nan
    return [statistics, f_tail(statistics, np.abs(df), error_df)]


def falls(values: Floats) -> Floats:
    """By how much each value is below the one before it."""
    return np.append(np.nan, -np.diff(values))
