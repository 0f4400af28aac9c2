"""Densities, and the probabilities of counts: `dnorm` and its kin."""

from typing import Any

from rlike.probability.docstrings import documented
lazy from rlike.probability.alternatives import (
    beta,
    chi_squared,
    fisher,
    gamma_scale,
    negative_binomial,
    student,
)
lazy from rlike.probability.laws.continuous import Gamma
lazy from rlike.probability.laws.counts import Binomial, Geometric, Hypergeometric, Poisson
lazy from rlike.probability.laws.elementary import Exponential, Logistic, LogNormal, Normal, Uniform, Weibull
lazy from rlike.probability.recycling import density


@documented("130, mean=100, sd=15", "[1] 0.003599398")
def dnorm(x: Any, mean: Any = 0, sd: Any = 1, log: bool = False) -> Any:
    """The density of the normal distribution."""
    return density(Normal, x, log, mean=mean, sd=sd)


@documented("2, df=7", "[1] 0.06313534")
def dt(x: Any, df: Any, ncp: Any = None, log: bool = False) -> Any:
    """The density of the t distribution."""
    family, parameters = student(df, ncp)
    return density(family, x, log, **parameters)


@documented("2, df=3", "[1] 0.2075537")
def dchisq(x: Any, df: Any, ncp: Any = None, log: bool = False) -> Any:
    """The density of the chi-squared distribution."""
    family, parameters = chi_squared(df, ncp)
    return density(family, x, log, **parameters)


@documented("2, df1=3, df2=20", "[1] 0.148772")
def df(x: Any, df1: Any, df2: Any, ncp: Any = None, log: bool = False) -> Any:
    """The density of the F distribution."""
    family, parameters = fisher(df1, df2, ncp)
    return density(family, x, log, **parameters)


@documented("2, min=1, max=9", "[1] 0.125")
def dunif(x: Any, min: Any = 0, max: Any = 1, log: bool = False) -> Any:
    """The density of the uniform distribution."""
    return density(Uniform, x, log, min=min, max=max)


@documented("2, rate=0.5", "[1] 0.1839397")
def dexp(x: Any, rate: Any = 1, log: bool = False) -> Any:
    """The density of the exponential distribution."""
    return density(Exponential.of, x, log, rate=rate)


@documented("2, shape=3, rate=2", "[1] 0.2930502")
def dgamma(x: Any, shape: Any, rate: Any = None, scale: Any = None, log: bool = False) -> Any:
    """The density of the gamma distribution."""
    return density(Gamma, x, log, shape=shape, scale=gamma_scale(rate, scale))


@documented("0.3, shape1=2, shape2=5", "[1] 2.1609")
def dbeta(x: Any, shape1: Any, shape2: Any, ncp: Any = None, log: bool = False) -> Any:
    """The density of the beta distribution."""
    family, parameters = beta(shape1, shape2, ncp)
    return density(family, x, log, **parameters)


@documented("0.8", "[1] 0.2139097")
def dlogis(x: Any, location: Any = 0, scale: Any = 1, log: bool = False) -> Any:
    """The density of the logistic distribution."""
    return density(Logistic, x, log, location=location, scale=scale)


@documented("2, meanlog=0.5", "[1] 0.1957849")
def dlnorm(x: Any, meanlog: Any = 0, sdlog: Any = 1, log: bool = False) -> Any:
    """The density of the log-normal distribution."""
    return density(LogNormal, x, log, meanlog=meanlog, sdlog=sdlog)


@documented("2, shape=2, scale=3", "[1] 0.2849691")
def dweibull(x: Any, shape: Any, scale: Any = 1, log: bool = False) -> Any:
    """The density of the Weibull distribution."""
    return density(Weibull, x, log, shape=shape, scale=scale)


@documented("2, size=10, prob=0.3", "[1] 0.2334744")
def dbinom(x: Any, size: Any, prob: Any, log: bool = False) -> Any:
    """The probabilities of the binomial distribution."""
    return density(Binomial, x, log, size=size, prob=prob)


@documented("2, lambda_=3.5", "[1] 0.184959")
def dpois(x: Any, lambda_: Any, log: bool = False) -> Any:
    """The probabilities of the Poisson distribution."""
    return density(Poisson, x, log, lambda_=lambda_)


@documented("2, prob=0.2", "[1] 0.128")
def dgeom(x: Any, prob: Any, log: bool = False) -> Any:
    """The probabilities of the geometric distribution."""
    return density(Geometric.of, x, log, prob=prob)


@documented("2, size=2, mu=4", "[1] 0.1481481")
def dnbinom(x: Any, size: Any, prob: Any = None, mu: Any = None, log: bool = False) -> Any:
    """The probabilities of the negative binomial distribution."""
    family, parameters = negative_binomial(size, prob, mu)
    return density(family, x, log, **parameters)


@documented("4, m=10, n=7, k=8", "[1] 0.3023447")
def dhyper(x: Any, m: Any, n: Any, k: Any, log: bool = False) -> Any:
    """The probabilities of the hypergeometric distribution."""
    return density(Hypergeometric, x, log, m=m, n=n, k=k)
