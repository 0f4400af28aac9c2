"""Parameters that R takes in either of two forms."""

from typing import Any

import numpy as np

from rlike.core.conditions import warn
from rlike.probability.laws.continuous import Beta, ChiSquared, Fisher, Student
from rlike.probability.laws.counts import NegativeBinomial
from rlike.probability.laws.noncentral import (
    NoncentralBeta,
    NoncentralChiSquared,
    NoncentralFisher,
    NoncentralStudent,
)
from rlike.probability.recycling import Family
from rlike.values.atoms import numbers
from rlike.values.shapes import like

type Choice = tuple[Family, dict[str, Any]]  # a family and its parameters


def student(df: Any, ncp: Any) -> Choice:
    return _central_or_not(Student, NoncentralStudent, ncp, df=df)


def chi_squared(df: Any, ncp: Any) -> Choice:
    return _central_or_not(ChiSquared.of, NoncentralChiSquared, ncp, df=df)


def fisher(df1: Any, df2: Any, ncp: Any) -> Choice:
    return _central_or_not(Fisher, NoncentralFisher, ncp, df1=df1, df2=df2)


def beta(shape1: Any, shape2: Any, ncp: Any) -> Choice:
    return _central_or_not(Beta, NoncentralBeta.of, ncp, shape1=shape1, shape2=shape2)


def _central_or_not(central: Family, noncentral: Family, ncp: Any, **parameters: Any) -> Choice:
    return (central, parameters) if ncp is None else (noncentral, {**parameters, "ncp": ncp})


def gamma_scale(rate: Any, scale: Any) -> Any:
    if rate is None:
        return 1 if scale is None else scale
    if scale is not None:
        complaint = "specify 'rate' or 'scale' but not both"
        if not (abs(numbers(rate, "rate") * numbers(scale, "scale") - 1) < 1e-15).all():
            raise ValueError(complaint)
        warn(complaint)
    if isinstance(rate, float | int):
        return 1 / np.float64(rate)
    return like(rate, 1 / numbers(rate, "rate"))


def negative_binomial(size: Any, prob: Any, mu: Any) -> Choice:
    if mu is None:
        return NegativeBinomial.of_prob, {"size": size, "prob": prob}
    if prob is not None:
        raise ValueError("'prob' and 'mu' both specified")
    return NegativeBinomial.of_mean, {"size": size, "mu": mu}
