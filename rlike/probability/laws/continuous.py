"""Continuous distributions that stand on the incomplete gamma and beta functions."""

from dataclasses import dataclass
from math import inf, pi
from typing import Any

import numpy as np
import scipy

from rlike.probability.laws.law import Law
from rlike.probability.laws.pieces import larger, patched, where
from rlike.probability.laws.special import (
    beta_tail,
    far_beta_tail,
    far_gamma_tail,
    gamma_tail,
    log_binomial,
    log_poisson,
)
from rlike.probability.samplers import mixtures
from rlike.probability.samplers.beta import beta_draws
from rlike.probability.samplers.gamma import gamma_draws
from rlike.probability.samplers.running import run

_HUGE = 1e50  # a value of t whose square may overflow in scipy
_AS_CHI_SQUARED = 4e5  # for quantiles of F, R takes more degrees of freedom as infinite
_AS_INFINITE = 1e18  # so many degrees of freedom give the limit to the last digit


def finite_df(df: Any) -> Any:
    return where(df > _AS_INFINITE, np.float64(_AS_INFINITE), df)


def _at_zero(shape: Any, if_one: Any) -> Any:
    """The logarithm at 0 of a density that begins like x^(shape - 1)."""
    return where(shape == 1, np.log(if_one), (1 - shape) * inf)


@dataclass
class Gamma(Law):
    shape: Any
    scale: Any
    takes_infinity = True

    def is_valid(self) -> Any:
        return (self.shape >= 0) & (self.scale >= 0)

    def support(self) -> tuple[Any, Any]:
        is_zero = (self.shape == 0) | (self.scale == 0)
        return where(self.shape * self.scale == inf, inf, 0.0), where(is_zero, 0.0, inf)

    def p(self, x: Any, lower: bool, log: bool) -> Any:
        return super().p(where(x == 0, -inf, x), lower, log)  # R has no mass at 0, even for a shape of 0

    def log_density(self, x: Any) -> Any:
        inside = log_poisson(self.shape, x / self.scale) + np.log(self.shape) - np.log(x)
        return patched(inside, x == 0, _at_zero, self.shape, 1 / self.scale)

    def tail(self, x: Any, lower: bool) -> Any:
        return gamma_tail(self.shape, x / self.scale, lower)

    def far_tail(self, x: Any, lower: bool) -> Any:
        return far_gamma_tail(self.shape, x / self.scale, lower)

    def quantile(self, p: Any, lower: bool) -> Any:
        inverse = scipy.special.gammaincinv if lower else scipy.special.gammainccinv
        return self.scale * inverse(self.shape, p)

    def draw(self, count: int) -> Any:
        return self.scale * gamma_draws(count, self.shape)


class ChiSquared(Gamma):
    takes_infinity = False

    @classmethod
    def of(cls, df: Any) -> ChiSquared:
        return cls(df / 2, np.float64(2))


@dataclass
class Beta(Law):
    a: Any
    b: Any
    takes_infinity = True

    def is_valid(self) -> Any:
        return (self.a >= 0) & (self.b >= 0) & (self.a + self.b > 0)

    def support(self) -> tuple[Any, Any]:
        is_point = (self.a == 0) | (self.b == 0) | (self.a + self.b == inf)
        point = where(self.a == self.b, 0.5, where(self.a > self.b, 1.0, 0.0))
        return where(is_point, point, 0.0), where(is_point, point, 1.0)

    def log_density(self, x: Any) -> Any:
        a, b = self.a, self.b
        inside = log_binomial(a, b, x, 1 - x) + np.log(a * b / (a + b)) - np.log(x * (1 - x))
        return patched(patched(inside, x == 0, _at_zero, a, b), x == 1, _at_zero, b, a)

    def tail(self, x: Any, lower: bool) -> Any:
        return beta_tail(self.a, self.b, x, 1 - x, lower)

    def far_tail(self, x: Any, lower: bool) -> Any:
        return far_beta_tail(self.a, self.b, x, 1 - x, lower)

    def quantile(self, p: Any, lower: bool) -> Any:
        x = (scipy.special.betaincinv if lower else scipy.special.betainccinv)(self.a, self.b, p)
        return patched(x, x != x, Law.quantile, self, p, lower)

    def can_draw(self) -> Any:
        return (self.a >= 0) & (self.b >= 0)

    def is_random(self) -> Any:
        return super().is_random() | (self.a + self.b == 0)

    def draw(self, count: int) -> Any:
        return beta_draws(count, self.a, self.b)


@dataclass
class Student(Law):
    df: Any
    takes_infinity = True

    def is_valid(self) -> Any:
        return self.df > 0

    def log_density(self, x: Any) -> Any:
        df = finite_df(self.df)
        height = np.log(scipy.special.poch(df / 2, 0.5) / np.sqrt(df * pi))
        return height - (df + 1) / 2 * np.logaddexp(0, 2 * np.log(abs(x)) - np.log(df))

    def tail(self, x: Any, lower: bool) -> Any:
        x = x if lower else -x
        return patched(scipy.special.stdtr(self.df, x), abs(x) > _HUGE, Student._beyond_squares, self, x)

    def _beyond_squares(self, x: Any) -> Any:
        logarithm = self.far_tail(x, lower=True)
        return where(x < 0, np.exp(logarithm), -np.expm1(logarithm))

    def far_tail(self, x: Any, lower: bool) -> Any:
        df = finite_df(self.df)
        far = far_beta_tail(df / 2, 0.5, df / (df + x * x), x * x / (df + x * x), lower=True) - np.log(2)
        far = patched(far, df > 1e12, scipy.special.log_ndtr, -abs(x))
        return where(abs(x) > _HUGE, self.log_density(x) + np.log(abs(x)) - np.log(df), far)

    def quantile(self, p: Any, lower: bool) -> Any:
        x = scipy.special.stdtrit(self.df, p) * (1 if lower else -1)
        return patched(x, (abs(x) >= _HUGE) | (x != x), Law.quantile, self, p, lower)

    def draw(self, count: int) -> Any:
        return run(mixtures.student, count, self.df, uses=4.9)


@dataclass
class Fisher(Law):
    df1: Any
    df2: Any
    takes_infinity = True

    def is_valid(self) -> Any:
        return (self.df1 > 0) & (self.df2 > 0)

    def support(self) -> tuple[Any, Any]:
        is_point = (self.df1 == inf) & (self.df2 == inf)
        return where(is_point, 1.0, 0.0), where(is_point, 1.0, inf)

    def _as_beta(self, x: Any) -> tuple[Any, Any, Any, Any]:
        a, b = finite_df(self.df1) / 2, finite_df(self.df2) / 2
        return a, b, x / (x + b / a), b / a / (x + b / a)

    def log_density(self, x: Any) -> Any:
        a, b, share, rest = self._as_beta(x)
        inside = log_binomial(a, b, share, rest) + np.log(a * b / (a + b)) - np.log(x)
        return patched(inside, x == 0, _at_zero, a, 1.0)

    def tail(self, x: Any, lower: bool) -> Any:
        return beta_tail(*self._as_beta(x), lower)

    def far_tail(self, x: Any, lower: bool) -> Any:
        return far_beta_tail(*self._as_beta(x), lower)

    def quantile(self, p: Any, lower: bool) -> Any:
        is_limit = larger(self.df1, self.df2) > _AS_CHI_SQUARED
        a, b = where(is_limit, 1.0, self.df1 / 2), where(is_limit, 1.0, self.df2 / 2)
        share = Beta(a, b).quantile(p, lower)
        rest = patched(1 - share, share > 0.99, Beta.quantile, Beta(b, a), p, not lower)
        return patched(b * share / (a * rest), is_limit, Fisher._limit_quantile, self, p, lower)

    def _limit_quantile(self, p: Any, lower: bool) -> Any:
        above = ChiSquared.of(self.df1).quantile(p, lower) / self.df1
        return where(self.df1 <= self.df2, above, self.df2 / ChiSquared.of(self.df2).quantile(p, not lower))

    def draw(self, count: int) -> Any:
        return run(mixtures.fisher, count, self.df1, self.df2, uses=5.7)
