"""Noncentral distributions, which only scipy.stats has in full."""

from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np
import scipy

from rlike.probability.laws.continuous import ChiSquared
from rlike.probability.laws.law import Law
from rlike.probability.laws.pieces import patched, smaller, where
from rlike.probability.samplers import mixtures
from rlike.probability.samplers.running import run

_AS_INFINITE = 1e10  # more degrees of freedom than this cost scipy's series their digits


class Noncentral(Law):
    """A distribution of scipy.stats. The fields are its parameters."""

    name: str

    def _call(self, method: str, x: Any) -> Any:
        parameters = [np.minimum(parameter, _AS_INFINITE) for parameter in vars(self).values()]
        return getattr(getattr(scipy.stats, self.name), method)(x, *parameters)

    def support(self) -> tuple[Any, Any]:
        return 0.0, inf

    def density(self, x: Any) -> Any:
        return self._call("pdf", x)

    def log_density(self, x: Any) -> Any:
        return np.log(self.density(x))

    def tail(self, x: Any, lower: bool) -> Any:
        return self._call("cdf" if lower else "sf", x)

    def quantile(self, p: Any, lower: bool) -> Any:
        x = self._call("ppf" if lower else "isf", p)
        return patched(x, x != x, Law.quantile, self, p, lower)


@dataclass
class NoncentralStudent(Noncentral):
    df: Any
    ncp: Any
    name = "nct"

    def is_valid(self) -> Any:
        return self.df > 0

    def support(self) -> tuple[Any, Any]:
        return -inf, inf

    def tail(self, x: Any, lower: bool) -> Any:
        sign, df = 1 if lower else -1, smaller(self.df, _AS_INFINITE)
        p = scipy.special.nctdtr(df, sign * smaller(self.ncp, _AS_INFINITE), sign * x)
        return patched(p, p != p, Noncentral.tail, self, x, lower)


@dataclass
class NoncentralChiSquared(Noncentral):
    df: Any
    ncp: Any
    name = "ncx2"

    def _call(self, method: str, x: Any) -> Any:
        # scipy refuses 0 degrees of freedom.
        return getattr(scipy.stats.ncx2, method)(x, np.maximum(self.df, 1e-100), self.ncp)

    def is_valid(self) -> Any:
        return (self.df >= 0) & (self.ncp >= 0) & (self.df + self.ncp < inf)

    def density(self, x: Any) -> Any:
        at_zero = np.exp(-self.ncp / 2) * ChiSquared.of(self.df).d(x, log=False)
        return where(x == 0, at_zero, super().density(x))

    def tail(self, x: Any, lower: bool) -> Any:
        return super().tail(where((x == 0) & (self.df == 0), 1e-300, x), lower)

    def draw(self, count: int) -> Any:
        return run(mixtures.noncentral_chi_squared, count, self.df, self.ncp, uses=7)


@dataclass
class NoncentralFisher(Noncentral):
    df1: Any
    df2: Any
    ncp: Any
    name = "ncf"

    def is_valid(self) -> Any:
        return (self.df1 > 0) & (self.df2 > 0) & (self.ncp >= 0) & (self.ncp < inf)


class NoncentralBeta(NoncentralFisher):
    """Its odds, scaled, have the F distribution."""

    @classmethod
    def of(cls, shape1: Any, shape2: Any, ncp: Any) -> NoncentralBeta:
        return cls(2 * shape1, 2 * shape2, ncp)

    def support(self) -> tuple[Any, Any]:
        return 0.0, 1.0

    def density(self, x: Any) -> Any:
        ratio, x = self.df2 / self.df1, np.minimum(x, 1 - 2**-53)
        return super().density(ratio * x / (1 - x)) * ratio / (1 - x) ** 2

    def tail(self, x: Any, lower: bool) -> Any:
        return super().tail(self.df2 / self.df1 * x / (1 - x), lower)

    def quantile(self, p: Any, lower: bool) -> Any:
        f = NoncentralFisher(self.df1, self.df2, self.ncp).quantile(p, lower)
        return 1 / (1 + self.df2 / self.df1 / f)
