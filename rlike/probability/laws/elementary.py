"""Continuous distributions whose quantiles have a closed form."""

from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np
import scipy

from rlike.probability.laws.law import Law
from rlike.probability.laws.pieces import where
from rlike.probability.laws.special import LOG_2PI
from rlike.probability.samplers.exponential import exponential
from rlike.probability.samplers.running import run
from rlike.probability.stream import stream


class Elementary(Law):
    has_slow_tails = False


@dataclass
class Uniform(Elementary):
    low: Any
    high: Any

    def is_valid(self) -> Any:
        return self.low <= self.high

    def support(self) -> tuple[Any, Any]:
        return self.low, self.high

    def density(self, x: Any) -> Any:
        return np.ones_like(x) / (self.high - self.low)

    def log_density(self, x: Any) -> Any:
        return np.log(self.density(x))

    def tail(self, x: Any, lower: bool) -> Any:
        return (x - self.low if lower else self.high - x) / (self.high - self.low)

    def quantile(self, p: Any, lower: bool) -> Any:
        return self.low + (p if lower else 1 - p) * (self.high - self.low)

    def draw(self, count: int) -> Any:
        return self.quantile(stream.uniforms(count), lower=True)


@dataclass
class Symmetric(Elementary):
    """A symmetric distribution that is moved and stretched."""

    centre: Any
    scale: Any

    def is_valid(self) -> Any:
        return self.scale >= 0

    def can_draw(self) -> Any:
        return self.is_valid() & (self.scale < inf) & (self.centre == self.centre)

    def support(self) -> tuple[Any, Any]:
        is_point = (self.scale == 0) | (abs(self.centre) == inf)
        return where(is_point, self.centre, -inf), where(is_point, self.centre, inf)

    def standard(self, x: Any, lower: bool = True) -> Any:
        return (x - self.centre if lower else self.centre - x) / self.scale

    def stretched(self, z: Any, lower: bool = True) -> Any:
        return self.centre + (self.scale if lower else -self.scale) * z


class Normal(Symmetric):
    def log_density(self, x: Any) -> Any:
        return -0.5 * self.standard(x) ** 2 - (0.5 * LOG_2PI + np.log(self.scale))

    def tail(self, x: Any, lower: bool) -> Any:
        return scipy.special.ndtr(self.standard(x, lower))

    def far_tail(self, x: Any, lower: bool) -> Any:
        return scipy.special.log_ndtr(self.standard(x, lower))

    def quantile(self, p: Any, lower: bool) -> Any:
        return self.stretched(scipy.special.ndtri(p), lower)

    def draw(self, count: int) -> Any:
        draws = stream.normals(count)
        draws *= self.scale
        draws += self.centre
        return draws


class LogNormal(Normal):
    def support(self) -> tuple[Any, Any]:
        low, high = super().support()
        return np.exp(low), np.exp(high)

    def standard(self, x: Any, lower: bool = True) -> Any:
        return super().standard(np.log(x), lower)

    def stretched(self, z: Any, lower: bool = True) -> Any:
        return np.exp(super().stretched(z, lower))

    def log_density(self, x: Any) -> Any:
        return where(x == 0, -inf, super().log_density(x) - np.log(x))

    def draw(self, count: int) -> Any:
        return np.exp(super().draw(count))


class Logistic(Symmetric):
    def log_density(self, x: Any) -> Any:
        distance = abs(self.standard(x))
        return -distance - 2 * np.log1p(np.exp(-distance)) - np.log(self.scale)

    def tail(self, x: Any, lower: bool) -> Any:
        return 1 / (1 + np.exp(self.standard(x, not lower)))

    def far_tail(self, x: Any, lower: bool) -> Any:
        return self.standard(x, lower)

    def quantile(self, p: Any, lower: bool) -> Any:
        return self.stretched(np.log(p / (1 - p)), lower)

    def can_draw(self) -> Any:
        return (abs(self.scale) < inf) & (self.centre == self.centre)  # R takes a negative scale here

    def draw(self, count: int) -> Any:
        return self.quantile(stream.uniforms(count), lower=True)


@dataclass
class Weibull(Elementary):
    shape: Any
    scale: Any

    def is_valid(self) -> Any:
        return (self.shape > 0) & (self.scale > 0)

    def can_draw(self) -> Any:
        return (self.scale == 0) | (self.is_valid() & (self.shape + self.scale < inf))

    def support(self) -> tuple[Any, Any]:
        return 0.0, where(self.scale == 0, 0.0, inf)

    def log_density(self, x: Any) -> Any:
        z = x / self.scale
        return np.log(self.shape / self.scale) + scipy.special.xlogy(self.shape - 1, z) - z**self.shape

    def tail(self, x: Any, lower: bool) -> Any:
        log_survival = -((x / self.scale) ** self.shape)
        return -np.expm1(log_survival) if lower else np.exp(log_survival)

    def far_tail(self, x: Any, lower: bool) -> Any:
        return self.shape * np.log(x / self.scale) if lower else -((x / self.scale) ** self.shape)

    def quantile(self, p: Any, lower: bool) -> Any:
        return self.scale * (-(np.log1p(-p) if lower else np.log(p))) ** (1 / self.shape)

    def draw(self, count: int) -> Any:
        return self.quantile(stream.uniforms(count), lower=False)


class Exponential(Weibull):
    @classmethod
    def of(cls, rate: Any) -> Exponential:
        return cls(np.float64(1), 1 / rate)

    def is_valid(self) -> Any:
        return self.scale >= 0

    def draw(self, count: int) -> Any:
        return self.scale * run(exponential, count, uses=1.8)
