"""Quantile functions: `qnorm` and its kin."""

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
lazy from rlike.probability.recycling import quantile


@documented("0.95, mean=100, sd=15", "[1] 124.6728")
def qnorm(p: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A quantile of the normal distribution."""
    return quantile(Normal, p, lower_tail, log_p, mean=mean, sd=sd)


@documented("0.95, df=7", "[1] 1.894579")
def qt(p: Any, df: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A quantile of the t distribution."""
    family, parameters = student(df, ncp)
    return quantile(family, p, lower_tail, log_p, **parameters)


@documented("0.95, df=3", "[1] 7.814728")
def qchisq(p: Any, df: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A quantile of the chi-squared distribution."""
    family, parameters = chi_squared(df, ncp)
    return quantile(family, p, lower_tail, log_p, **parameters)


@documented("0.95, df1=3, df2=20", "[1] 3.098391")
def qf(p: Any, df1: Any, df2: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A quantile of the F distribution."""
    family, parameters = fisher(df1, df2, ncp)
    return quantile(family, p, lower_tail, log_p, **parameters)


@documented("0.95, min=1, max=9", "[1] 8.6")
def qunif(p: Any, min: Any = 0, max: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A quantile of the uniform distribution."""
    return quantile(Uniform, p, lower_tail, log_p, min=min, max=max)


@documented("0.95, rate=0.5", "[1] 5.991465")
def qexp(p: Any, rate: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A quantile of the exponential distribution."""
    return quantile(Exponential.of, p, lower_tail, log_p, rate=rate)


@documented("0.95, shape=3, rate=2", "[1] 3.147897")
def qgamma(
    p: Any, shape: Any, rate: Any = None, scale: Any = None, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """A quantile of the gamma distribution."""
    return quantile(Gamma, p, lower_tail, log_p, shape=shape, scale=gamma_scale(rate, scale))


@documented("0.95, shape1=2, shape2=5", "[1] 0.5818034")
def qbeta(
    p: Any, shape1: Any, shape2: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """A quantile of the beta distribution."""
    family, parameters = beta(shape1, shape2, ncp)
    return quantile(family, p, lower_tail, log_p, **parameters)


@documented("0.95", "[1] 2.944439")
def qlogis(p: Any, location: Any = 0, scale: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A quantile of the logistic distribution."""
    return quantile(Logistic, p, lower_tail, log_p, location=location, scale=scale)


@documented("0.95, meanlog=0.5", "[1] 8.540791")
def qlnorm(p: Any, meanlog: Any = 0, sdlog: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A quantile of the log-normal distribution."""
    return quantile(LogNormal, p, lower_tail, log_p, meanlog=meanlog, sdlog=sdlog)


@documented("0.95, shape=2, scale=3", "[1] 5.192455")
def qweibull(p: Any, shape: Any, scale: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A quantile of the Weibull distribution."""
    return quantile(Weibull, p, lower_tail, log_p, shape=shape, scale=scale)


@documented("0.95, size=10, prob=0.3", "[1] 5")
def qbinom(p: Any, size: Any, prob: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A quantile of the binomial distribution."""
    return quantile(Binomial, p, lower_tail, log_p, size=size, prob=prob)


@documented("0.95, lambda_=3.5", "[1] 7")
def qpois(p: Any, lambda_: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A quantile of the Poisson distribution."""
    return quantile(Poisson, p, lower_tail, log_p, lambda_=lambda_)


@documented("0.95, prob=0.2", "[1] 13")
def qgeom(p: Any, prob: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A quantile of the geometric distribution."""
    return quantile(Geometric.of, p, lower_tail, log_p, prob=prob)


@documented("0.95, size=2, mu=4", "[1] 11")
def qnbinom(
    p: Any, size: Any, prob: Any = None, mu: Any = None, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """A quantile of the negative binomial distribution."""
    family, parameters = negative_binomial(size, prob, mu)
    return quantile(family, p, lower_tail, log_p, **parameters)


@documented("0.95, m=10, n=7, k=8", "[1] 6")
def qhyper(p: Any, m: Any, n: Any, k: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """A quantile of the hypergeometric distribution."""
    return quantile(Hypergeometric, p, lower_tail, log_p, m=m, n=n, k=k)


@documented("0.95, nmeans=3, df=27", "[1] 3.506426")
def qtukey(
    p: Any, nmeans: Any, df: Any, nranges: Any = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """A quantile of the studentized range distribution."""
    return quantile(StudentizedRange, p, lower_tail, log_p, nmeans=nmeans, df=df, nranges=nranges)
