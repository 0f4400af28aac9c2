"""Densities, and the probabilities of counts: `dnorm` and its kin."""

from typing import Any

from rlike.core.dispatch import public
from rlike.probability.alternatives import gamma_scale, negative_binomial
from rlike.probability.laws.continuous import Beta, ChiSquared, Fisher, Gamma, Student
from rlike.probability.laws.counts import Binomial, Geometric, Hypergeometric, Poisson
from rlike.probability.laws.elementary import Exponential, Logistic, LogNormal, Normal, Uniform, Weibull
from rlike.probability.laws.noncentral import (
    NoncentralBeta,
    NoncentralChiSquared,
    NoncentralFisher,
    NoncentralStudent,
)
from rlike.probability.recycling import density


@public
def dnorm(x: Any, mean: Any = 0, sd: Any = 1, log: bool = False) -> Any:
    """The normal density at `x`, or with `log` its logarithm.

    Parameters
    ----------
    mean, sd
        The mean and the standard deviation.

    Examples
    --------
    >>> print_(dnorm(130, mean=100, sd=15))
    [1] 0.003599398
    """
    return density(Normal, x, log, mean=mean, sd=sd)


@public
def dt(x: Any, df: Any, ncp: Any = None, log: bool = False) -> Any:
    """The t density at `x`, or with `log` its logarithm.

    Parameters
    ----------
    df
        Degrees of freedom.
    ncp
        The noncentrality, if any.

    Examples
    --------
    >>> print_(dt(2, df=7))
    [1] 0.06313534
    """
    if ncp is None:
        return density(Student, x, log, df=df)
    return density(NoncentralStudent, x, log, df=df, ncp=ncp)


@public
def dchisq(x: Any, df: Any, ncp: Any = None, log: bool = False) -> Any:
    """The chi-squared density at `x`, or with `log` its logarithm.

    Parameters
    ----------
    df
        Degrees of freedom.
    ncp
        The noncentrality, if any.

    Examples
    --------
    >>> print_(dchisq(2, df=3))
    [1] 0.2075537
    """
    if ncp is None:
        return density(ChiSquared.of, x, log, df=df)
    return density(NoncentralChiSquared, x, log, df=df, ncp=ncp)


@public
def df(x: Any, df1: Any, df2: Any, ncp: Any = None, log: bool = False) -> Any:
    """The F density at `x`, or with `log` its logarithm.

    Parameters
    ----------
    df1, df2
        Degrees of freedom of the numerator and the denominator.
    ncp
        The noncentrality, if any.

    Examples
    --------
    >>> print_(df(2, df1=3, df2=20))
    [1] 0.148772
    """
    if ncp is None:
        return density(Fisher, x, log, df1=df1, df2=df2)
    return density(NoncentralFisher, x, log, df1=df1, df2=df2, ncp=ncp)


@public
def dunif(x: Any, min: Any = 0, max: Any = 1, log: bool = False) -> Any:
    """The uniform density at `x`, or with `log` its logarithm.

    Parameters
    ----------
    min, max
        The ends of the range.

    Examples
    --------
    >>> print_(dunif(2, min=1, max=9))
    [1] 0.125
    """
    return density(Uniform, x, log, min=min, max=max)


@public
def dexp(x: Any, rate: Any = 1, log: bool = False) -> Any:
    """The exponential density at `x`, or with `log` its logarithm.

    Parameters
    ----------
    rate
        One over the mean.

    Examples
    --------
    >>> print_(dexp(2, rate=0.5))
    [1] 0.1839397
    """
    return density(Exponential.of, x, log, rate=rate)


@public
def dgamma(x: Any, shape: Any, rate: Any = None, scale: Any = None, log: bool = False) -> Any:
    """The gamma density at `x`, or with `log` its logarithm.

    Parameters
    ----------
    shape, rate, scale
        The mean is `shape / rate` or `shape * scale`. Without either, both are 1.

    Examples
    --------
    >>> print_(dgamma(2, shape=3, rate=2))
    [1] 0.2930502
    """
    return density(Gamma, x, log, shape=shape, scale=gamma_scale(rate, scale))


@public
def dbeta(x: Any, shape1: Any, shape2: Any, ncp: Any = None, log: bool = False) -> Any:
    """The beta density at `x`, or with `log` its logarithm.

    Parameters
    ----------
    shape1, shape2
        The mean is `shape1 / (shape1 + shape2)`.
    ncp
        The noncentrality, if any.

    Examples
    --------
    >>> print_(dbeta(0.3, shape1=2, shape2=5))
    [1] 2.1609
    """
    if ncp is None:
        return density(Beta, x, log, shape1=shape1, shape2=shape2)
    return density(NoncentralBeta.of, x, log, shape1=shape1, shape2=shape2, ncp=ncp)


@public
def dlogis(x: Any, location: Any = 0, scale: Any = 1, log: bool = False) -> Any:
    """The logistic density at `x`, or with `log` its logarithm.

    Parameters
    ----------
    location, scale
        The centre and the spread.

    Examples
    --------
    >>> print_(dlogis(0.8))
    [1] 0.2139097
    """
    return density(Logistic, x, log, location=location, scale=scale)


@public
def dlnorm(x: Any, meanlog: Any = 0, sdlog: Any = 1, log: bool = False) -> Any:
    """The log-normal density at `x`, or with `log` its logarithm.

    Parameters
    ----------
    meanlog, sdlog
        The mean and the standard deviation of the logarithm.

    Examples
    --------
    >>> print_(dlnorm(2, meanlog=0.5))
    [1] 0.1957849
    """
    return density(LogNormal, x, log, meanlog=meanlog, sdlog=sdlog)


@public
def dweibull(x: Any, shape: Any, scale: Any = 1, log: bool = False) -> Any:
    """The Weibull density at `x`, or with `log` its logarithm.

    Parameters
    ----------
    shape, scale
        The chance of exceeding x is `exp(-(x / scale) ** shape)`.

    Examples
    --------
    >>> print_(dweibull(2, shape=2, scale=3))
    [1] 0.2849691
    """
    return density(Weibull, x, log, shape=shape, scale=scale)


@public
def dbinom(x: Any, size: Any, prob: Any, log: bool = False) -> Any:
    """The binomial probability of each count in `x`, or with `log` its logarithm.

    Parameters
    ----------
    size, prob
        The number of trials, and the chance of success in each.

    Examples
    --------
    >>> print_(dbinom(2, size=10, prob=0.3))
    [1] 0.2334744
    """
    return density(Binomial, x, log, size=size, prob=prob)


@public
def dpois(x: Any, lambda_: Any, log: bool = False) -> Any:
    """The Poisson probability of each count in `x`, or with `log` its logarithm.

    Parameters
    ----------
    lambda_
        The mean.

    Examples
    --------
    >>> print_(dpois(2, lambda_=3.5))
    [1] 0.184959
    """
    return density(Poisson, x, log, lambda_=lambda_)


@public
def dgeom(x: Any, prob: Any, log: bool = False) -> Any:
    """The geometric probability of each count in `x`, or with `log` its logarithm.

    Parameters
    ----------
    prob
        The chance of success. The failures before the first success are counted.

    Examples
    --------
    >>> print_(dgeom(2, prob=0.2))
    [1] 0.128
    """
    return density(Geometric.of, x, log, prob=prob)


@public
def dnbinom(x: Any, size: Any, prob: Any = None, mu: Any = None, log: bool = False) -> Any:
    """The negative binomial probability of each count in `x`, or with `log` its logarithm.

    Parameters
    ----------
    size, prob, mu
        The failures before `size` successes are counted. Give the chance of success or the mean.

    Examples
    --------
    >>> print_(dnbinom(2, size=2, mu=4))
    [1] 0.1481481
    """
    family, parameters = negative_binomial(size, prob, mu)
    return density(family, x, log, **parameters)


@public
def dhyper(x: Any, m: Any, n: Any, k: Any, log: bool = False) -> Any:
    """The hypergeometric probability of each count in `x`, or with `log` its logarithm.

    Parameters
    ----------
    m, n, k
        The white balls are counted when `k` are drawn from `m` white and `n` black.

    Examples
    --------
    >>> print_(dhyper(4, m=10, n=7, k=8))
    [1] 0.3023447
    """
    return density(Hypergeometric, x, log, m=m, n=n, k=k)
