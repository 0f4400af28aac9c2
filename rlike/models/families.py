"""The public names of the families, and what `family=` accepts."""

from collections.abc import Callable
from typing import Any

from rlike.core.conditions import did_you_mean, listed
from rlike.core.dispatch import public
from rlike.models.distributions import Binomial, Family, GammaFamily, Gaussian, InverseGaussian, Poisson
from rlike.models.links import link_named


@public
def gaussian(link: str = "identity") -> Family:
    """The normal family. `link` may also be "log" or "inverse".

    Examples
    --------
    >>> gaussian(link="log")
    Family: gaussian
    Link function: log
    """
    return Gaussian(link_named(link))


@public
def binomial(link: str = "logit") -> Family:
    """The family for two classes. `link` may also be "probit", "cloglog", "cauchit" or "log".

    Examples
    --------
    >>> binomial().linkinv(0)
    0.5
    """
    return Binomial(link_named(link))


@public
def poisson(link: str = "log") -> Family:
    """The family for counts. `link` may also be "identity" or "sqrt".

    Examples
    --------
    >>> poisson().link
    'log'
    """
    return Poisson(link_named(link))


@public
def Gamma(link: str = "inverse") -> Family:
    """The family for amounts whose spread grows with the mean. `link` may also be "log" or "identity".

    Examples
    --------
    >>> Gamma().link
    'inverse'
    """
    return GammaFamily(link_named(link))


@public
def inverse_gaussian(link: str = "1/mu^2") -> Family:
    """The family whose variance is the cube of the mean. `link` may also be "inverse", "log" or "identity".

    Examples
    --------
    >>> inverse_gaussian().family
    'inverse.gaussian'
    """
    return InverseGaussian(link_named(link))


@public
def quasibinomial(link: str = "logit") -> Family:
    """As `binomial`, with the same choices of `link`, but the dispersion is estimated.

    Examples
    --------
    >>> quasibinomial().family
    'quasibinomial'
    """
    return Binomial(link_named(link), is_quasi=True)


@public
def quasipoisson(link: str = "log") -> Family:
    """As `poisson`, with the same choices of `link`, but the dispersion is estimated.

    Examples
    --------
    >>> quasipoisson().family
    'quasipoisson'
    """
    return Poisson(link_named(link), is_quasi=True)


_MAKERS: dict[str, Callable[[], Family]] = {
    make.__name__: make
    for make in (gaussian, binomial, poisson, Gamma, inverse_gaussian, quasibinomial, quasipoisson)
}


def is_family(x: object) -> bool:
    return isinstance(x, Family | str) or callable(x)


def to_family(given: Any) -> Family:
    if isinstance(given, Family):
        return given
    name = (
        given.replace(".", "_")
        if isinstance(given, str)
        else getattr(given, "__name__", type(given).__name__)
    )
    if name not in _MAKERS:
        raise ValueError(
            f"'family' not recognized: {name}{did_you_mean(name, _MAKERS) or '; use ' + listed(_MAKERS)}"
        )
    return _MAKERS[name]()
