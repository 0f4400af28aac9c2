"""Quantile functions: `qnorm` and its kin."""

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
from rlike.probability.recycling import quantile


@public
def qnorm(p: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The normal quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    mean, sd
        The mean and the standard deviation.

    Examples
    --------
    >>> print_(qnorm(0.95, mean=100, sd=15))
    [1] 124.6728
    """
    return quantile(Normal, p, lower_tail, log_p, mean=mean, sd=sd)


@public
def qt(p: Any, df: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The t quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    df
        Degrees of freedom.
    ncp
        The noncentrality, if any.

    Examples
    --------
    >>> print_(qt(0.95, df=7))
    [1] 1.894579
    """
    if ncp is None:
        return quantile(Student, p, lower_tail, log_p, df=df)
    return quantile(NoncentralStudent, p, lower_tail, log_p, df=df, ncp=ncp)


@public
def qchisq(p: Any, df: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The chi-squared quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    df
        Degrees of freedom.
    ncp
        The noncentrality, if any.

    Examples
    --------
    >>> print_(qchisq(0.95, df=3))
    [1] 7.814728
    """
    if ncp is None:
        return quantile(ChiSquared.of, p, lower_tail, log_p, df=df)
    return quantile(NoncentralChiSquared, p, lower_tail, log_p, df=df, ncp=ncp)


@public
def qf(p: Any, df1: Any, df2: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The F quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    df1, df2
        Degrees of freedom of the numerator and the denominator.
    ncp
        The noncentrality, if any.

    Examples
    --------
    >>> print_(qf(0.95, df1=3, df2=20))
    [1] 3.098391
    """
    if ncp is None:
        return quantile(Fisher, p, lower_tail, log_p, df1=df1, df2=df2)
    return quantile(NoncentralFisher, p, lower_tail, log_p, df1=df1, df2=df2, ncp=ncp)


@public
def qunif(p: Any, min: Any = 0, max: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The uniform quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    min, max
        The ends of the range.

    Examples
    --------
    >>> print_(qunif(0.95, min=1, max=9))
    [1] 8.6
    """
    return quantile(Uniform, p, lower_tail, log_p, min=min, max=max)


@public
def qexp(p: Any, rate: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The exponential quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    rate
        One over the mean.

    Examples
    --------
    >>> print_(qexp(0.95, rate=0.5))
    [1] 5.991465
    """
    return quantile(Exponential.of, p, lower_tail, log_p, rate=rate)


@public
def qgamma(
    p: Any, shape: Any, rate: Any = None, scale: Any = None, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The gamma quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    shape, rate, scale
        The mean is `shape / rate` or `shape * scale`. Without either, both are 1.

    Examples
    --------
    >>> print_(qgamma(0.95, shape=3, rate=2))
    [1] 3.147897
    """
    return quantile(Gamma, p, lower_tail, log_p, shape=shape, scale=gamma_scale(rate, scale))


@public
def qbeta(
    p: Any, shape1: Any, shape2: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The beta quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    shape1, shape2
        The mean is `shape1 / (shape1 + shape2)`.
    ncp
        The noncentrality, if any.

    Examples
    --------
    >>> print_(qbeta(0.95, shape1=2, shape2=5))
    [1] 0.5818034
    """
    if ncp is None:
        return quantile(Beta, p, lower_tail, log_p, shape1=shape1, shape2=shape2)
    return quantile(NoncentralBeta.of, p, lower_tail, log_p, shape1=shape1, shape2=shape2, ncp=ncp)


@public
def qlogis(p: Any, location: Any = 0, scale: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The logistic quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    location, scale
        The centre and the spread.

    Examples
    --------
    >>> print_(qlogis(0.95))
    [1] 2.944439
    """
    return quantile(Logistic, p, lower_tail, log_p, location=location, scale=scale)


@public
def qlnorm(p: Any, meanlog: Any = 0, sdlog: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The log-normal quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    meanlog, sdlog
        The mean and the standard deviation of the logarithm.

    Examples
    --------
    >>> print_(qlnorm(0.95, meanlog=0.5))
    [1] 8.540791
    """
    return quantile(LogNormal, p, lower_tail, log_p, meanlog=meanlog, sdlog=sdlog)


@public
def qweibull(p: Any, shape: Any, scale: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The Weibull quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    shape, scale
        The chance of exceeding x is `exp(-(x / scale) ** shape)`.

    Examples
    --------
    >>> print_(qweibull(0.95, shape=2, scale=3))
    [1] 5.192455
    """
    return quantile(Weibull, p, lower_tail, log_p, shape=shape, scale=scale)


@public
def qbinom(p: Any, size: Any, prob: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The binomial quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    size, prob
        The number of trials, and the chance of success in each.

    Examples
    --------
    >>> print_(qbinom(0.95, size=10, prob=0.3))
    [1] 5
    """
    return quantile(Binomial, p, lower_tail, log_p, size=size, prob=prob)


@public
def qpois(p: Any, lambda_: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The Poisson quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    lambda_
        The mean.

    Examples
    --------
    >>> print_(qpois(0.95, lambda_=3.5))
    [1] 7
    """
    return quantile(Poisson, p, lower_tail, log_p, lambda_=lambda_)


@public
def qgeom(p: Any, prob: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The geometric quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    prob
        The chance of success. The failures before the first success are counted.

    Examples
    --------
    >>> print_(qgeom(0.95, prob=0.2))
    [1] 13
    """
    return quantile(Geometric.of, p, lower_tail, log_p, prob=prob)


@public
def qnbinom(
    p: Any, size: Any, prob: Any = None, mu: Any = None, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The negative binomial quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    size, prob, mu
        The failures before `size` successes are counted. Give the chance of success or the mean.

    Examples
    --------
    >>> print_(qnbinom(0.95, size=2, mu=4))
    [1] 11
    """
    family, parameters = negative_binomial(size, prob, mu)
    return quantile(family, p, lower_tail, log_p, **parameters)


@public
def qhyper(p: Any, m: Any, n: Any, k: Any, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The hypergeometric quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    m, n, k
        The white balls are counted when `k` are drawn from `m` white and `n` black.

    Examples
    --------
    >>> print_(qhyper(0.95, m=10, n=7, k=8))
    [1] 6
    """
    return quantile(Hypergeometric, p, lower_tail, log_p, m=m, n=n, k=k)


@public
def qtukey(
    p: Any, nmeans: Any, df: Any, nranges: Any = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The studentized range quantile with `p` below it, or above without `lower_tail`; `log_p` takes log(p).

    Parameters
    ----------
    nmeans, df, nranges
        The number of means, the error's degrees of freedom, and the number of ranges.

    Examples
    --------
    >>> print_(qtukey(0.95, nmeans=3, df=27))
    [1] 3.506426
    """
    return quantile(StudentizedRange, p, lower_tail, log_p, nmeans=nmeans, df=df, nranges=nranges)
