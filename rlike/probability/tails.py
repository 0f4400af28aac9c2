"""Distribution functions: `pnorm` and its kin."""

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
lazy from rlike.probability.laws.tukey import StudentizedRange
lazy from rlike.probability.recycling import probability


@documented("130, mean=100, sd=15", "[1] 0.9772499")
def pnorm(q: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A tail probability of the normal distribution."""
    return probability(Normal, q, lower_tail, log_p, mean=mean, sd=sd)


@documented("2, df=7", "[1] 0.9571903")
def pt(q: Any, df: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A tail probability of the t distribution."""
    family, parameters = student(df, ncp)
    return probability(family, q, lower_tail, log_p, **parameters)


@documented("2, df=3", "[1] 0.4275933")
def pchisq(q: Any, df: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A tail probability of the chi-squared distribution."""
    family, parameters = chi_squared(df, ncp)
    return probability(family, q, lower_tail, log_p, **parameters)


@documented("2, df1=3, df2=20", "[1] 0.8535612")
def pf(q: Any, df1: Any, df2: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A tail probability of the F distribution."""
    family, parameters = fisher(df1, df2, ncp)
    return probability(family, q, lower_tail, log_p, **parameters)


@documented("2, min=1, max=9", "[1] 0.125")
def punif(q: Any, min: Any = 0, max: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A tail probability of the uniform distribution."""
    return probability(Uniform, q, lower_tail, log_p, min=min, max=max)


@documented("2, rate=0.5", "[1] 0.6321206")
def pexp(q: Any, rate: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A tail probability of the exponential distribution."""
    return probability(Exponential.of, q, lower_tail, log_p, rate=rate)


@documented("2, shape=3, rate=2", "[1] 0.7618967")
def pgamma(
    q: Any, shape: Any, rate: Any = None, scale: Any = None, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """A tail probability of the gamma distribution."""
    return probability(Gamma, q, lower_tail, log_p, shape=shape, scale=gamma_scale(rate, scale))


@documented("0.3, shape1=2, shape2=5", "[1] 0.579825")
def pbeta(
    q: Any, shape1: Any, shape2: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """A tail probability of the beta distribution."""
    family, parameters = beta(shape1, shape2, ncp)
    return probability(family, q, lower_tail, log_p, **parameters)


@documented("0.8", "[1] 0.6899745")
def plogis(q: Any, location: Any = 0, scale: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A tail probability of the logistic distribution."""
    return probability(Logistic, q, lower_tail, log_p, location=location, scale=scale)


@documented("2, meanlog=0.5", "[1] 0.5765781")
def plnorm(q: Any, meanlog: Any = 0, sdlog: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A tail probability of the log-normal distribution."""
    return probability(LogNormal, q, lower_tail, log_p, meanlog=meanlog, sdlog=sdlog)


@documented("2, shape=2, scale=3", "[1] 0.3588196")
def pweibull(q: Any, shape: Any, scale: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A tail probability of the Weibull distribution."""
    return probability(Weibull, q, lower_tail, log_p, shape=shape, scale=scale)


@documented("2, size=10, prob=0.3", "[1] 0.3827828")
def pbinom(q: Any, size: Any, prob: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A tail probability of the binomial distribution."""
    return probability(Binomial, q, lower_tail, log_p, size=size, prob=prob)


@documented("2, lambda_=3.5", "[1] 0.3208472")
def ppois(q: Any, lambda_: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A tail probability of the Poisson distribution."""
    return probability(Poisson, q, lower_tail, log_p, lambda_=lambda_)


@documented("2, prob=0.2", "[1] 0.488")
def pgeom(q: Any, prob: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A tail probability of the geometric distribution."""
    return probability(Geometric.of, q, lower_tail, log_p, prob=prob)


@documented("2, size=2, mu=4", "[1] 0.4074074")
def pnbinom(
    q: Any, size: Any, prob: Any = None, mu: Any = None, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """A tail probability of the negative binomial distribution."""
    family, parameters = negative_binomial(size, prob, mu)
    return probability(family, q, lower_tail, log_p, **parameters)


@documented("4, m=10, n=7, k=8", "[1] 0.4193747")
def phyper(q: Any, m: Any, n: Any, k: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A tail probability of the hypergeometric distribution."""
    return probability(Hypergeometric, q, lower_tail, log_p, m=m, n=n, k=k)


@documented("3.5, nmeans=3, df=27", "[1] 0.9495093")
def ptukey(
    q: Any, nmeans: Any, df: Any, nranges: Any = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """A tail probability of the studentized range distribution."""
    return probability(StudentizedRange, q, lower_tail, log_p, nmeans=nmeans, df=df, nranges=nranges)
