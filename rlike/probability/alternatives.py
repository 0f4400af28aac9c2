"""Parameters that R takes in either of two forms."""

from typing import Any

from rlike.core.conditions import warn
from rlike.probability.laws.counts import NegativeBinomial
from rlike.probability.recycling import Family
from rlike.values.atoms import numbers
from rlike.values.shapes import like


def gamma_scale(rate: Any, scale: Any) -> Any:
    if rate is None:
        return 1 if scale is None else scale
    if scale is not None:
        complaint = "specify 'rate' or 'scale' but not both"
        if not (abs(numbers(rate, "rate") * numbers(scale, "scale") - 1) < 1e-15).all():
            raise ValueError(complaint)
        warn(complaint)
    return like(rate, 1 / numbers(rate, "rate"))


def negative_binomial(size: Any, prob: Any, mu: Any) -> tuple[Family, dict[str, Any]]:
    if mu is None:
        return NegativeBinomial.of_prob, {"size": size, "prob": prob}
    if prob is not None:
        raise ValueError("'prob' and 'mu' both specified")
    return NegativeBinomial.of_mean, {"size": size, "mu": mu}
