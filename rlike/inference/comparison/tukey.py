"""`TukeyHSD`: simultaneous intervals for all differences between the means of a factor's levels."""

import itertools
import math
from typing import Any

import numpy as np

from rlike.core.conditions import did_you_mean, listed, warn
from rlike.core.dispatch import generic, no_method
from rlike.core.records import printout
from rlike.core.rounding import round_decimals
from rlike.core.settings import settings
from rlike.core.types import Floats, Ints
from rlike.formulas.design import Block
from rlike.inference.comparison.variance import VarianceFit
from rlike.language.deparse import deparse_lines
from rlike.models.calls import ModelCall
from rlike.numerics.triangles import solve
from rlike.printing.numbers import format_number
from rlike.values.atoms import kind_of, number, numbers, texts
from rlike.values.display import list_lines
from rlike.values.frames import Matrix, matrix_of
from rlike.values.lists import RList, pairs_of
lazy from rlike.probability.laws.tukey import StudentizedRange

_MOST_MEANS = 300
_ROUNDING = 1e-14  # equal means may differ by this share of the largest
_COLUMNS = ("diff", "lwr", "upr", "p adj")


class HonestDifferences(RList):
    """For each term, a matrix of differences with their intervals and adjusted p-values."""

    R_CLASS = ("TukeyHSD", "multicomp")

    orig_call: ModelCall
    conf_level: float
    ordered: bool


@generic
def TukeyHSD(x: Any, *args: Any, **kwargs: Any) -> Any:
    """Compare all pairs of levels by Tukey's honest significant differences.

    Parameters
    ----------
    x
        A fit from `aov`.
    which
        The terms to compare, by label; by default all that hold only factors.
    ordered : bool
        Sort the levels by their means first, so that every difference is positive.
    conf_level : float
        The chance that all of a term's intervals hold at once; by default 0.95.

    Examples
    --------
    >>> TukeyHSD(aov("weight ~ group", data=data("PlantGrowth"))).group
                diff        lwr       upr      p adj
    trt1-ctrl -0.371 -1.0622161 0.3202161 0.39087114
    trt2-ctrl  0.494 -0.1972161 1.1852161 0.19799599
    trt2-trt1  0.865  0.1737839 1.5562161 0.01200642
    """
    raise no_method("TukeyHSD", x, "a fit from aov; for a fit from lm, write TukeyHSD(aov(fit))")


@TukeyHSD.register(VarianceFit)
def _tukey(x: VarianceFit, which: Any = None, ordered: bool = False, conf_level: float = 0.95) -> Any:
    if not 0 < (level := number(conf_level, "conf_level")) < 1:
        raise ValueError(f"'conf_level' must lie between 0 and 1, such as 0.95, but it is {level:g}")
    terms = _chosen(_factor_terms(x), which)
    if x.df_residual < 2:
        raise ValueError(f"TukeyHSD() needs 2 residual degrees of freedom, and the fit has {x.df_residual}")
    result = HonestDifferences(
        (label, _differences(x, block, ordered, level)) for label, block in terms.items()
    )
    vars(result).update(orig_call=x.call, conf_level=level, ordered=bool(ordered))
    return result


def _factor_terms(fit: VarianceFit) -> dict[str, Block]:
    """The terms that hold only factors, and are not wholly aliased."""
    blocks = [block for block in fit.design.blocks if block]
    variables = fit.frame.variables
    estimable = set(fit.design.assign[fit.solution.kept].tolist())
    terms = {}
    for place, (label, block) in enumerate(zip(fit.design.term_labels, blocks, strict=True), 1):
        if place not in estimable:
            continue
        if all(part.coding is not None and variables[part.label].kind != "logical" for part in block):
            terms[label] = block
        else:
            warn(f"non-factors ignored: {', '.join(part.label for part in block)}")
    if not terms:
        raise ValueError(
            "no factors in the fitted model: write factor(x) for a group that is held as numbers"
        )
    return terms


def _chosen(terms: dict[str, Block], which: Any) -> dict[str, Block]:
    if which is None:
        return terms
    labels = dict(enumerate(terms, 1))
    is_text = kind_of(which) == "character"
    wanted = texts(which) if is_text else [labels.get(x, f"{x:g}") for x in numbers(which, "which")]
    for label in wanted:
        if label not in terms:
            hint = did_you_mean(label, terms) or f"; those are {listed(terms)}"
            raise ValueError(f"'which' specified no factors: {label} is not a term of factors alone{hint}")
    return {label: terms[label] for label in wanted}


def _differences(fit: VarianceFit, block: Block, ordered: bool, level: float) -> Matrix:
    names, cells = _cells(fit, block)
    counts = np.bincount(cells, minlength=len(names))
    means = np.bincount(cells, _explained(fit, block), len(names)) / counts
    noise = _ROUNDING * np.nanmax(np.abs(means))
    order = np.argsort(means, kind="stable") if ordered else np.arange(len(names))
    low, high = (order[places] for places in np.triu_indices(len(names), 1))
    residuals = fit.residual_array("response")  # R leaves the weights out
    errors = np.sqrt(residuals @ residuals / fit.df_residual / 2 * (1 / counts[low] + 1 / counts[high]))
    law = StudentizedRange(len(names), fit.df_residual, 1)
    differences = means[high] - means[low]
    differences[np.abs(differences) < noise] = 0
    reach, ranges = law.quantile(level, lower=True) * errors, np.abs(differences) / errors
    p_values, is_known = np.full(len(low), np.nan), ~np.isnan(ranges)
    p_values[is_known] = law.tail(ranges[is_known], lower=False)
    table = np.column_stack([differences, differences - reach, differences + reach, p_values])
    return matrix_of(table, [f"{names[i]}-{names[j]}" for i, j in zip(high, low, strict=True)], _COLUMNS)


def _cells(fit: VarianceFit, block: Block) -> tuple[list[str], Ints]:
    """The combinations of the term's levels, the first factor varying fastest, and that of each row."""
    factors: list[Any] = [fit.frame.variables[part.label].values for part in reversed(block)]
    shape = [len(factor.levels) for factor in factors]
    if (count := math.prod(shape)) > _MOST_MEANS:
        raise ValueError(
            f"{':'.join(part.label for part in block)} has {count:,} means to compare in pairs, and the "
            f"limit is {_MOST_MEANS}; choose other terms with which="
        )
    names = [":".join(levels[::-1]) for levels in itertools.product(*(x.levels for x in factors))]
    return names, np.ravel_multi_index([factor.codes for factor in factors], shape)


def _explained(fit: VarianceFit, block: Block) -> Floats:
    """What the term and its margins add to the fitted values, each after the terms before it."""
    design, solution, variables = fit.design, fit.solution, {part.label for part in block}
    is_within = [{part.label for part in other} <= variables for other in design.blocks]
    is_counted = np.array(is_within)[design.block_places[solution.kept]]
    coefficients = solve(solution.triangle[:-1, :-1], solution.effects * is_counted)
    return fit.matrix.times(solution.spread(coefficients, 0))


@printout.register(HonestDifferences)
def _lines(x: HonestDifferences, /, digits: int | None = None) -> list[str]:
    def rounded(table: Matrix) -> Matrix:
        values = table.to_numpy(copy=True)
        values[:, -1] = round_decimals(values[:, -1], digits or settings.digits)
        return matrix_of(values, table.index, table.columns)

    first, *rest = deparse_lines(x.orig_call.node, 500)
    return [
        "  Tukey multiple comparisons of means",
        f"    {format_number(100 * x.conf_level)}% family-wise confidence level",
        *["    factor levels have been ordered"] * x.ordered,
        "",
        f"Fit: {first}",
        *rest,
        "",
        *list_lines(RList((label, rounded(table)) for label, table in pairs_of(x)), digits),
    ]
