"""Functions in a formula that learn from the fitted data. Each gives the function to apply to any data."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from rlike.base.covariance import standardised
from rlike.formulas.bases import learn_bs, learn_ns, learn_poly
from rlike.formulas.coding import contr_treatment
from rlike.formulas.variables import Variable, to_variable
from rlike.tabular import as_factor, cut, droplevels, factor, ordered, relevel
from rlike.tabular.intervals import cut_breaks
from rlike.values.atoms import numbers, texts
from rlike.values.factors import Coded, coded


@dataclass(frozen=True)
class Relabelling:
    """Gives each value the level that it had in the fit. An unknown value becomes a new level."""

    places: dict[str, int]
    levels: tuple[str, ...]
    ordered: bool
    contrast: Any = None

    def __call__(self, x: Any) -> Variable:
        given = x if isinstance(x, Coded) else coded(x)
        unknown = [label for label in given.levels if label not in self.places and label not in self.levels]
        levels = (*self.levels, *unknown)
        places = {label: place for place, label in enumerate(levels)} | self.places
        dtype = np.min_scalar_type(-len(levels) - 1)
        codes = np.array([*(places[label] for label in given.levels), -1], dtype).take(given.codes)
        return Variable(Coded(codes, levels, self.ordered), "factor", contrast=self.contrast)


def same_levels(x: Coded, contrast: Any = None) -> Relabelling:
    return Relabelling({}, x.levels, x.ordered, contrast)


def _learn_levels(function: Callable[..., Any], x: Coded, *arguments: Any, **options: Any) -> Relabelling:
    """Learn what a function does to a factor from one element of each level."""
    if function is as_factor or (function is factor and not arguments and not options):
        return same_levels(x if function is as_factor else x.without_unused())
    used = np.flatnonzero(x.counts())
    result = coded(function(x._replace(codes=used).as_factor(), *arguments, **options))
    places = {x.levels[old]: new for old, new in zip(used.tolist(), result.codes.tolist(), strict=True)}
    return Relabelling(places, result.levels, result.ordered)


def _learn_contrast(x: Coded, contr: Any = None, levels: Any = None, base: Any = None) -> Relabelling:
    """R's and patsy's `C`."""
    x = x if levels is None else x.with_levels(texts(levels).tolist())
    return same_levels(x, contr if base is None else partial(contr_treatment, base=base))


def _learn_cut(x: Any, breaks: Any, labels: Any = None, **options: Any) -> Callable[[Any], Any]:
    return partial(cut, breaks=cut_breaks(x, breaks), labels=labels, **options)


def _learn_scale(x: Any, center: Any = True, scale: Any = True) -> Callable[[Any], Variable]:
    _, centres, scales = standardised(numbers(x), center, scale)
    return partial(_scaled, *(False if learned is None else learned for learned in (centres, scales)))


def _scaled(centres: Any, scales: Any, x: Any) -> Variable:
    names = to_variable(x, "x").column_names
    return Variable(standardised(numbers(x), centres, scales)[0], column_names=names)


def _learn_standardize(x: Any, center: bool = True, rescale: bool = True, ddof: float = 0) -> Any:
    """patsy's own, which divides by n unless told otherwise."""
    values = numbers(x)
    centres, scales = np.nanmean(values, axis=0), np.nanstd(values, axis=0, ddof=ddof)
    return partial(_scaled, centres if center else False, scales if rescale else False)


# These take their first argument as a `Coded`.
FACTOR_LEARNERS: dict[str, Callable[..., Any]] = {
    "factor": partial(_learn_levels, factor),
    "as_factor": partial(_learn_levels, as_factor),
    "ordered": partial(_learn_levels, ordered),
    "as_ordered": partial(_learn_levels, ordered),
    "relevel": partial(_learn_levels, relevel),
    "droplevels": partial(_learn_levels, droplevels),
    "C": _learn_contrast,
}
LEARNERS: dict[str, Callable[..., Any]] = FACTOR_LEARNERS | {
    "poly": learn_poly,
    "bs": learn_bs,
    "ns": learn_ns,
    "cut": _learn_cut,
    "scale": _learn_scale,
    "center": partial(_learn_scale, scale=False),
    "standardize": _learn_standardize,
}
