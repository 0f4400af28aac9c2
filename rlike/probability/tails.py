"""Distribution functions: `pnorm` and its kin."""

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
from rlike.probability.laws.tukey import StudentizedRange
from rlike.probability.recycling import probability


@public
def pnorm(q: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The normal probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    mean, sd
        The mean and the standard deviation.

    Examples
    --------
    >>> print_(pnorm(130, mean=100, sd=15))
    [1] 0.9772499
    """
    return probability(Normal, q, lower_tail, log_p, mean=mean, sd=sd)


@public
def pt(q: Any, df: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The t probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    df
        Degrees of freedom.
    ncp
        The noncentrality, if any.

    Examples
    --------
    >>> print_(pt(2, df=7))
    [1] 0.9571903
    """
    if ncp is None:
        return probability(Student, q, lower_tail, log_p, df=df)
    return probability(NoncentralStudent, q, lower_tail, log_p, df=df, ncp=ncp)


@public
def pchisq(q: Any, df: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The chi-squared probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    df
        Degrees of freedom.
    ncp
        The noncentrality, if any.

    Examples
    --------
    >>> print_(pchisq(2, df=3))
    [1] 0.4275933
    """
    if ncp is None:
        return probability(ChiSquared.of, q, lower_tail, log_p, df=df)
    return probability(NoncentralChiSquared, q, lower_tail, log_p, df=df, ncp=ncp)


@public
def pf(q: Any, df1: Any, df2: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The F probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    df1, df2
        Degrees of freedom of the numerator and the denominator.
    ncp
        The noncentrality, if any.

    Examples
    --------
    >>> print_(pf(2, df1=3, df2=20))
    [1] 0.8535612
    """
    if ncp is None:
        return probability(Fisher, q, lower_tail, log_p, df1=df1, df2=df2)
    return probability(NoncentralFisher, q, lower_tail, log_p, df1=df1, df2=df2, ncp=ncp)


@public
def punif(q: Any, min: Any = 0, max: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The uniform probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    min, max
        The ends of the range.

    Examples
    --------
    >>> print_(punif(2, min=1, max=9))
    [1] 0.125
    """
    return probability(Uniform, q, lower_tail, log_p, min=min, max=max)


@public
def pexp(q: Any, rate: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The exponential probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    rate
        One over the mean.

    Examples
    --------
    >>> print_(pexp(2, rate=0.5))
    [1] 0.6321206
    """
    return probability(Exponential.of, q, lower_tail, log_p, rate=rate)


@public
def pgamma(
    q: Any, shape: Any, rate: Any = None, scale: Any = None, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The gamma probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    shape, rate, scale
        The mean is `shape / rate` or `shape * scale`. Without either, both are 1.

    Examples
    --------
    >>> print_(pgamma(2, shape=3, rate=2))
    [1] 0.7618967
    """
    return probability(Gamma, q, lower_tail, log_p, shape=shape, scale=gamma_scale(rate, scale))


@public
def pbeta(
    q: Any, shape1: Any, shape2: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The beta probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    shape1, shape2
        The mean is `shape1 / (shape1 + shape2)`.
    ncp
        The noncentrality, if any.

    Examples
    --------
    >>> print_(pbeta(0.3, shape1=2, shape2=5))
    [1] 0.579825
    """
    if ncp is None:
        return probability(Beta, q, lower_tail, log_p, shape1=shape1, shape2=shape2)
    return probability(NoncentralBeta.of, q, lower_tail, log_p, shape1=shape1, shape2=shape2, ncp=ncp)


@public
def plogis(q: Any, location: Any = 0, scale: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The logistic probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    location, scale
        The centre and the spread.

    Examples
    --------
    >>> print_(plogis(0.8))
    [1] 0.6899745
    """
    return probability(Logistic, q, lower_tail, log_p, location=location, scale=scale)


@public
def plnorm(q: Any, meanlog: Any = 0, sdlog: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The log-normal probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    meanlog, sdlog
        The mean and the standard deviation of the logarithm.

    Examples
    --------
    >>> print_(plnorm(2, meanlog=0.5))
    [1] 0.5765781
    """
    return probability(LogNormal, q, lower_tail, log_p, meanlog=meanlog, sdlog=sdlog)


@public
def pweibull(q: Any, shape: Any, scale: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The Weibull probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    shape, scale
        The chance of exceeding x is `exp(-(x / scale) ** shape)`.

    Examples
    --------
    >>> print_(pweibull(2, shape=2, scale=3))
    [1] 0.3588196
    """
    return probability(Weibull, q, lower_tail, log_p, shape=shape, scale=scale)


@public
def pbinom(q: Any, size: Any, prob: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The binomial probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    size, prob
        The number of trials, and the chance of success in each.

    Examples
    --------
    >>> print_(pbinom(2, size=10, prob=0.3))
    [1] 0.3827828
    """
    return probability(Binomial, q, lower_tail, log_p, size=size, prob=prob)


@public
def ppois(q: Any, lambda_: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The Poisson probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    lambda_
        The mean.

    Examples
    --------
    >>> print_(ppois(2, lambda_=3.5))
    [1] 0.3208472
    """
    return probability(Poisson, q, lower_tail, log_p, lambda_=lambda_)


@public
def pgeom(q: Any, prob: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The geometric probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    prob
        The chance of success. The failures before the first success are counted.

    Examples
    --------
    >>> print_(pgeom(2, prob=0.2))
    [1] 0.488
    """
    return probability(Geometric.of, q, lower_tail, log_p, prob=prob)


@public
def pnbinom(
    q: Any, size: Any, prob: Any = None, mu: Any = None, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The negative binomial probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    size, prob, mu
        The failures before `size` successes are counted. Give the chance of success or the mean.

    Examples
    --------
    >>> print_(pnbinom(2, size=2, mu=4))
    [1] 0.4074074
    """
    family, parameters = negative_binomial(size, prob, mu)
    return probability(family, q, lower_tail, log_p, **parameters)


@public
def phyper(q: Any, m: Any, n: Any, k: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The hypergeometric probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    m, n, k
        The white balls are counted when `k` are drawn from `m` white and `n` black.

    Examples
    --------
    >>> print_(phyper(4, m=10, n=7, k=8))
    [1] 0.4193747
    """
    return probability(Hypergeometric, q, lower_tail, log_p, m=m, n=n, k=k)


@public
def ptukey(
    q: Any, nmeans: Any, df: Any, nranges: Any = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The studentized range probability up to `q`, or above it without `lower_tail`; `log_p` gives its log.

    Parameters
    ----------
    nmeans, df, nranges
        The number of means, the error's degrees of freedom, and the number of ranges.

    Examples
    --------
    >>> print_(ptukey(3.5, nmeans=3, df=27))
    [1] 0.9495093
    """
    return probability(StudentizedRange, q, lower_tail, log_p, nmeans=nmeans, df=df, nranges=nranges)
