"""Draws from the seeded stream: `rnorm` and its kin."""

from typing import Any

import numpy as np

from rlike.core.dispatch import public
from rlike.probability.alternatives import gamma_scale, negative_binomial
from rlike.probability.laws.continuous import Beta, ChiSquared, Fisher, Gamma, Student
from rlike.probability.laws.counts import Binomial, Geometric, Poisson
from rlike.probability.laws.elementary import Exponential, Logistic, LogNormal, Normal, Uniform, Weibull
from rlike.probability.laws.noncentral import NoncentralChiSquared
from rlike.probability.recycling import draws
from rlike.values.atoms import bare, numbers
from rlike.values.vectors import simplified


@public
def rnorm(n: Any, mean: Any = 0, sd: Any = 1) -> Any:
    """`n` draws from the normal distribution.

    Parameters
    ----------
    mean, sd
        The mean and the standard deviation.

    Examples
    --------
    >>> set_seed(1)
    >>> rnorm(3, mean=100, sd=15)
    [1]  90.60319 102.75465  87.46557
    """
    return draws(Normal, n, mean=mean, sd=sd)


@public
def rt(n: Any, df: Any, ncp: Any = None) -> Any:
    """`n` draws from the t distribution.

    Parameters
    ----------
    df
        Degrees of freedom.
    ncp
        The noncentrality, if any.

    Examples
    --------
    >>> set_seed(1)
    >>> rt(3, df=7)
    [1] -0.6425821 -0.6179877  0.4663677
    """
    if ncp is None:
        return draws(Student, n, df=df)
    normals, squares = bare(rnorm(n, ncp)), bare(rchisq(n, df))
    return simplified(normals / np.sqrt(squares / np.resize(numbers(df), len(squares))))


@public
def rchisq(n: Any, df: Any, ncp: Any = None) -> Any:
    """`n` draws from the chi-squared distribution.

    Parameters
    ----------
    df
        Degrees of freedom.
    ncp
        The noncentrality, if any.

    Examples
    --------
    >>> set_seed(1)
    >>> rchisq(3, df=3)
    [1] 0.9433146 5.5437816 5.3543968
    """
    if ncp is None:
        return draws(ChiSquared.of, n, df=df)
    return draws(NoncentralChiSquared, n, df=df, ncp=ncp)


@public
def rf(n: Any, df1: Any, df2: Any) -> Any:
    """`n` draws from the F distribution.

    Parameters
    ----------
    df1, df2
        Degrees of freedom of the numerator and the denominator.

    Examples
    --------
    >>> set_seed(1)
    >>> rf(3, df1=3, df2=20)
    [1] 0.2239459 1.6493856 1.4140396
    """
    return draws(Fisher, n, df1=df1, df2=df2)


@public
def runif(n: Any, min: Any = 0, max: Any = 1) -> Any:
    """`n` draws from the uniform distribution.

    Parameters
    ----------
    min, max
        The ends of the range.

    Examples
    --------
    >>> set_seed(1)
    >>> runif(3, min=1, max=9)
    [1] 3.124069 3.976991 5.582827
    """
    return draws(Uniform, n, min=min, max=max)


@public
def rexp(n: Any, rate: Any = 1) -> Any:
    """`n` draws from the exponential distribution.

    Parameters
    ----------
    rate
        One over the mean.

    Examples
    --------
    >>> set_seed(1)
    >>> rexp(3, rate=0.5)
    [1] 1.5103637 2.3632856 0.2914135
    """
    return draws(Exponential.of, n, rate=rate)


@public
def rgamma(n: Any, shape: Any, rate: Any = None, scale: Any = None) -> Any:
    """`n` draws from the gamma distribution.

    Parameters
    ----------
    shape, rate, scale
        The mean is `shape / rate` or `shape * scale`. Without either, both are 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rgamma(3, shape=3, rate=2)
    [1] 0.8038003 2.5223444 2.4583283
    """
    return draws(Gamma, n, shape=shape, scale=gamma_scale(rate, scale))


@public
def rbeta(n: Any, shape1: Any, shape2: Any) -> Any:
    """`n` draws from the beta distribution.

    Parameters
    ----------
    shape1, shape2
        The mean is `shape1 / (shape1 + shape2)`.

    Examples
    --------
    >>> set_seed(1)
    >>> rbeta(3, shape1=2, shape2=5)
    [1] 0.1754713 0.3242588 0.1456002
    """
    return draws(Beta, n, shape1=shape1, shape2=shape2)


@public
def rlogis(n: Any, location: Any = 0, scale: Any = 1) -> Any:
    """`n` draws from the logistic distribution.

    Parameters
    ----------
    location, scale
        The centre and the spread.

    Examples
    --------
    >>> set_seed(1)
    >>> rlogis(3)
    [1] -1.0175307 -0.5231160  0.2935024
    """
    return draws(Logistic, n, location=location, scale=scale)


@public
def rlnorm(n: Any, meanlog: Any = 0, sdlog: Any = 1) -> Any:
    """`n` draws from the log-normal distribution.

    Parameters
    ----------
    meanlog, sdlog
        The mean and the standard deviation of the logarithm.

    Examples
    --------
    >>> set_seed(1)
    >>> rlnorm(3, meanlog=0.5)
    [1] 0.8812149 1.9810823 0.7148886
    """
    return draws(LogNormal, n, meanlog=meanlog, sdlog=sdlog)


@public
def rweibull(n: Any, shape: Any, scale: Any = 1) -> Any:
    """`n` draws from the Weibull distribution.

    Parameters
    ----------
    shape, scale
        The chance of exceeding x is `exp(-(x / scale) ** shape)`.

    Examples
    --------
    >>> set_seed(1)
    >>> rweibull(3, shape=2, scale=3)
    [1] 3.454703 2.982743 2.239225
    """
    return draws(Weibull, n, shape=shape, scale=scale)


@public
def rbinom(n: Any, size: Any, prob: Any) -> Any:
    """`n` draws from the binomial distribution.

    Parameters
    ----------
    size, prob
        The number of trials, and the chance of success in each.

    Examples
    --------
    >>> set_seed(1)
    >>> rbinom(3, size=10, prob=0.3)
    [1] 2 2 3
    """
    return draws(Binomial, n, size=size, prob=prob)


@public
def rpois(n: Any, lambda_: Any) -> Any:
    """`n` draws from the Poisson distribution.

    Parameters
    ----------
    lambda_
        The mean.

    Examples
    --------
    >>> set_seed(1)
    >>> rpois(3, lambda_=3.5)
    [1] 2 3 4
    """
    return draws(Poisson, n, lambda_=lambda_)


@public
def rgeom(n: Any, prob: Any) -> Any:
    """`n` draws from the geometric distribution.

    Parameters
    ----------
    prob
        The chance of success. The failures before the first success are counted.

    Examples
    --------
    >>> set_seed(1)
    >>> rgeom(3, prob=0.2)
    [1]  2  2 12
    """
    return draws(Geometric.of, n, prob=prob)


@public
def rnbinom(n: Any, size: Any, prob: Any = None, mu: Any = None) -> Any:
    """`n` draws from the negative binomial distribution.

    Parameters
    ----------
    size, prob, mu
        The failures before `size` successes are counted. Give the chance of success or the mean.

    Examples
    --------
    >>> set_seed(1)
    >>> rnbinom(3, size=2, mu=4)
    [1] 3 2 2
    """
    family, parameters = negative_binomial(size, prob, mu)
    return draws(family, n, **parameters)
