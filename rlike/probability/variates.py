"""Draws from the seeded stream: `rnorm` and its kin."""

from typing import Any

import numpy as np

from rlike.probability.docstrings import documented
from rlike.values.atoms import bare, numbers
from rlike.values.vectors import simplified
lazy from rlike.probability.alternatives import chi_squared, gamma_scale, negative_binomial
lazy from rlike.probability.laws.continuous import Beta, Fisher, Gamma, Student
lazy from rlike.probability.laws.counts import Binomial, Geometric, Poisson
lazy from rlike.probability.laws.elementary import Exponential, Logistic, LogNormal, Normal, Uniform, Weibull
lazy from rlike.probability.recycling import draws


@documented("3, mean=100, sd=15", "[1]  90.60319 102.75465  87.46557")
def rnorm(n: Any, mean: Any = 0, sd: Any = 1) -> Any:
    """Draws from the normal distribution."""
    return draws(Normal, n, mean=mean, sd=sd)


@documented("3, df=7", "[1] -0.6425821 -0.6179877  0.4663677")
def rt(n: Any, df: Any, ncp: Any = None) -> Any:
    """Draws from the t distribution."""
    if ncp is None:
        return draws(Student, n, df=df)
    normals, squares = bare(rnorm(n, ncp)), bare(rchisq(n, df))
    return simplified(normals / np.sqrt(squares / np.resize(numbers(df), len(squares))))


@documented("3, df=3", "[1] 0.9433146 5.5437816 5.3543968")
def rchisq(n: Any, df: Any, ncp: Any = None) -> Any:
    """Draws from the chi-squared distribution."""
    family, parameters = chi_squared(df, ncp)
    if ncp is not None:
        _require_finite(df, "df", "with ncp")
    return draws(family, n, **parameters)


@documented("3, df1=3, df2=20", "[1] 0.2239459 1.6493856 1.4140396")
def rf(n: Any, df1: Any, df2: Any) -> Any:
    """Draws from the F distribution."""
    return draws(Fisher, n, df1=df1, df2=df2)


@documented("3, min=1, max=9", "[1] 3.124069 3.976991 5.582827")
def runif(n: Any, min: Any = 0, max: Any = 1) -> Any:
    """Draws from the uniform distribution."""
    return draws(Uniform, n, min=min, max=max)


@documented("3, rate=0.5", "[1] 1.5103637 2.3632856 0.2914135")
def rexp(n: Any, rate: Any = 1) -> Any:
    """Draws from the exponential distribution."""
    return draws(Exponential.of, n, rate=rate)


@documented("3, shape=3, rate=2", "[1] 0.8038003 2.5223444 2.4583283")
def rgamma(n: Any, shape: Any, rate: Any = None, scale: Any = None) -> Any:
    """Draws from the gamma distribution."""
    return draws(Gamma, n, shape=shape, scale=gamma_scale(rate, scale))


@documented("3, shape1=2, shape2=5", "[1] 0.1754713 0.3242588 0.1456002")
def rbeta(n: Any, shape1: Any, shape2: Any) -> Any:
    """Draws from the beta distribution."""
    return draws(Beta, n, shape1=shape1, shape2=shape2)


@documented("3", "[1] -1.0175307 -0.5231160  0.2935024")
def rlogis(n: Any, location: Any = 0, scale: Any = 1) -> Any:
    """Draws from the logistic distribution."""
    return draws(Logistic, n, location=location, scale=scale)


@documented("3, meanlog=0.5", "[1] 0.8812149 1.9810823 0.7148886")
def rlnorm(n: Any, meanlog: Any = 0, sdlog: Any = 1) -> Any:
    """Draws from the log-normal distribution."""
    return draws(LogNormal, n, meanlog=meanlog, sdlog=sdlog)


@documented("3, shape=2, scale=3", "[1] 3.454703 2.982743 2.239225")
def rweibull(n: Any, shape: Any, scale: Any = 1) -> Any:
    """Draws from the Weibull distribution."""
    return draws(Weibull, n, shape=shape, scale=scale)


@documented("3, size=10, prob=0.3", "[1] 2 2 3")
def rbinom(n: Any, size: Any, prob: Any) -> Any:
    """Draws from the binomial distribution."""
    return draws(Binomial, n, size=size, prob=prob)


@documented("3, lambda_=3.5", "[1] 2 3 4")
def rpois(n: Any, lambda_: Any) -> Any:
    """Draws from the Poisson distribution."""
    return draws(Poisson, n, lambda_=lambda_)


@documented("3, prob=0.2", "[1]  2  2 12")
def rgeom(n: Any, prob: Any) -> Any:
    """Draws from the geometric distribution."""
    return draws(Geometric.of, n, prob=prob)


@documented("3, size=2, mu=4", "[1] 3 2 2")
def rnbinom(n: Any, size: Any, prob: Any = None, mu: Any = None) -> Any:
    """Draws from the negative binomial distribution."""
    family, parameters = negative_binomial(size, prob, mu)
    if mu is None:
        _require_finite(size, "size", "with prob")
    return draws(family, n, **parameters)


def _require_finite(parameter: Any, name: str, case: str) -> None:
    """R goes on drawing there, so an NA would leave the stream at another place than R's."""
    if np.isposinf(numbers(parameter, name)).any():
        raise ValueError(f"invalid arguments: {case}, {name} must be finite")
