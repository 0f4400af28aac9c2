"""Distributions of counts."""

from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np

from rlike.core.conditions import Caution, warn
from rlike.probability.laws.continuous import finite_df
from rlike.probability.laws.law import CountLaw, is_fractional, warn_of_fractions
from rlike.probability.laws.pieces import all_of, every, larger, patched, smaller, where
from rlike.probability.laws.special import (
    beta_tail,
    far_beta_tail,
    far_gamma_tail,
    gamma_tail,
    log_binomial,
    log_poisson,
)
from rlike.probability.samplers import binomial, mixtures, poisson
from rlike.probability.samplers.running import run
from rlike.probability.stream import stream


def _is_count(x: Any) -> Any:
    return where(is_fractional(x), np.False_, (x >= 0) & (x < inf))


@dataclass
class Binomial(CountLaw):
    size: Any
    prob: Any

    def __post_init__(self) -> None:
        self.size = where(is_fractional(self.size), self.size, np.rint(self.size))

    def is_valid(self) -> Any:
        return _is_count(self.size) & (self.prob >= 0) & (self.prob <= 1)

    def support(self) -> tuple[Any, Any]:
        return where(self.prob == 1, self.size, 0.0), where(self.prob == 0, 0.0, self.size)

    def moments(self) -> tuple[Any, Any]:
        return self.size * self.prob, self.size * self.prob * (1 - self.prob)

    def log_density(self, x: Any) -> Any:
        return log_binomial(x, self.size - x, self.prob, 1 - self.prob)

    def density(self, x: Any) -> Any:
        # A plain power keeps a textbook's 0.75^4 exact, which decides how its last digit is rounded.
        is_run = all_of((x == 0) | (x == self.size), self.size < 100)
        return patched(
            super().density(x), is_run, np.power, where(x == 0, 1 - self.prob, self.prob), self.size
        )

    def p(self, x: Any, lower: bool, log: bool) -> Any:
        warn_of_fractions("n", self.size, is_fractional(self.size))
        return super().p(x, lower, log)

    def tail(self, x: Any, lower: bool) -> Any:
        return beta_tail(x + 1, self.size - x, self.prob, 1 - self.prob, not lower)

    def far_tail(self, x: Any, lower: bool) -> Any:
        return far_beta_tail(x + 1, self.size - x, self.prob, 1 - self.prob, not lower)

    def draw(self, count: int) -> Any:
        if every(self.size >= binomial.TOO_MANY_TRIALS):
            return self.q(stream.uniforms(count), lower=False, log=False)
        if not every(self.size < binomial.TOO_MANY_TRIALS):
            parts = np.broadcast(self.size, self.prob)
            return np.concatenate([Binomial(*parameters).draw(1) for parameters in parts])
        if stream.seed is not None and not every(self.moments()[1] < binomial.OVERFLOWS_FROM):
            warn("these are R's draws, whose tails are too heavy once the variance passes 1e8", Caution)
        return binomial.binomial_draws(count, self.size, self.prob)


@dataclass
class Poisson(CountLaw):
    mean: Any

    def is_valid(self) -> Any:
        return self.mean >= 0

    def support(self) -> tuple[Any, Any]:
        return 0.0, where(self.mean == 0, 0.0, inf)

    def moments(self) -> tuple[Any, Any]:
        return self.mean, self.mean

    def log_density(self, x: Any) -> Any:
        return log_poisson(x, self.mean)

    def tail(self, x: Any, lower: bool) -> Any:
        return gamma_tail(x + 1, self.mean, not lower)

    def far_tail(self, x: Any, lower: bool) -> Any:
        return far_gamma_tail(x + 1, self.mean, not lower)

    def draw(self, count: int) -> Any:
        return poisson.poisson_draws(count, self.mean)


@dataclass
class NegativeBinomial(CountLaw):
    """Failures before `size` successes. `odds` are those against a success."""

    size: Any
    odds: Any

    @classmethod
    def of_prob(cls, size: Any, prob: Any) -> NegativeBinomial:
        return cls(size, (1 - prob) / prob)

    @classmethod
    def of_mean(cls, size: Any, mu: Any) -> NegativeBinomial:
        size = finite_df(size)
        return cls(size, where(size == 0, mu, mu / size))

    def is_valid(self) -> Any:
        return (self.size >= 0) & (self.odds >= 0) & (self.odds < inf)

    def support(self) -> tuple[Any, Any]:
        return 0.0, where((self.size == 0) | (self.odds == 0), 0.0, inf)

    def moments(self) -> tuple[Any, Any]:
        return self.size * self.odds, self.size * self.odds * (1 + self.odds)

    def _chances(self) -> tuple[Any, Any]:
        return 1 / (1 + self.odds), self.odds / (1 + self.odds)

    def log_density(self, x: Any) -> Any:
        return log_binomial(self.size, x, *self._chances()) - np.log1p(x / self.size)

    def tail(self, x: Any, lower: bool) -> Any:
        return beta_tail(self.size, x + 1, *self._chances(), lower)

    def far_tail(self, x: Any, lower: bool) -> Any:
        return far_beta_tail(self.size, x + 1, *self._chances(), lower)

    def can_draw(self) -> Any:
        return super().can_draw() & (self.size > 0)

    def draw(self, count: int) -> Any:
        return run(mixtures.negative_binomial, count, self.size, self.odds, uses=4.5)


class Geometric(NegativeBinomial):
    @classmethod
    def of(cls, prob: Any) -> NegativeBinomial:
        return cls.of_prob(np.float64(1), prob)

    def is_random(self) -> Any:
        return True

    def draw(self, count: int) -> Any:
        return run(mixtures.geometric, count, self.odds, uses=3.2)


@dataclass
class Hypergeometric(CountLaw):
    white: Any
    black: Any
    drawn: Any
    fuzz = 1000 * 2.0**-52

    def is_valid(self) -> Any:
        are_counts = _is_count(self.white) & _is_count(self.black) & _is_count(self.drawn)
        return are_counts & (self.drawn <= self.white + self.black)

    def support(self) -> tuple[Any, Any]:
        return larger(self.drawn - self.black, np.float64(0)), smaller(self.drawn, self.white)

    def moments(self) -> tuple[Any, Any]:
        total = self.white + self.black
        mean = self.drawn * self.white / total
        return mean, mean * self.black / total * (total - self.drawn) / (total - 1)

    def log_density(self, x: Any) -> Any:
        white, black, drawn = self.white, self.black, self.drawn
        left = white + black - drawn
        p, q = drawn / (white + black), left / (white + black)
        each = log_binomial(x, white - x, p, q) + log_binomial(drawn - x, black - drawn + x, p, q)
        return each - log_binomial(drawn, left, p, q)

    def tail(self, x: Any, lower: bool) -> Any:
        is_left = x < self.moments()[0]
        logarithm = self._outer_tail(x, is_left)
        return where(is_left if lower else ~is_left, np.exp(logarithm), -np.expm1(logarithm))

    def far_tail(self, x: Any, lower: bool) -> Any:
        return self._outer_tail(x, lower)

    def _outer_tail(self, x: Any, is_left: Any) -> Any:
        """The logarithm of the tail that leads away from the mean. On the right, black balls are counted."""
        white, black = where(is_left, self.white, self.black), where(is_left, self.black, self.white)
        k = where(is_left, x, self.drawn - x - 1)
        first = Hypergeometric(white, black, self.drawn).log_density(k)
        term = 1.0
        total = 1.0
        while not every(term < 1e-17):
            term = term * k * (black - self.drawn + k) / ((self.drawn - k + 1) * (white - k + 1))
            total, k = total + term, k - 1
        return first + np.log(total)
