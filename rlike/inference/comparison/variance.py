"""`aov`: a linear fit that shows its analysis of variance in place of its coefficients."""

from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any

import numpy as np

from rlike.core.dispatch import no_method, public
from rlike.core.generics import coef, summary
from rlike.core.records import printout
from rlike.core.rounding import zap_small
from rlike.core.settings import settings
from rlike.formulas.design import INTERCEPT
from rlike.formulas.parsed import to_formula
from rlike.inference.comparison.sequential import variance_table
from rlike.language.echo import Echo
from rlike.language.syntax import Call, Node, walk
from rlike.models.calls import ModelFunction, call_lines, recorded
from rlike.models.fits import picked_by_name
from rlike.models.generics import confint, vcov
from rlike.models.linear import LinearFit, fit_linear
from rlike.models.summaries import LinearSummary, summarise_linear
from rlike.printing.layout import layout_matrix
from rlike.printing.numbers import EPSILON, format_number, format_numbers, summary_digits
from rlike.printing.text import aligned
from rlike.values.display import anova_lines
from rlike.values.frames import AnovaTable
from rlike.values.lists import RList


@dataclass(frozen=True, repr=False, eq=False)
class VarianceFit(LinearFit):
    """A fit from `aov`."""

    R_CLASS = ("aov", "lm")


class VarianceTable(AnovaTable):
    """Its labels print as wide as the intercept's, whether that has a row or not."""


class VarianceSummary(RList):
    """A list of one table. `summary(fit)[0]` is R's `summary(fit)[[1]]`."""

    R_CLASS = ("summary.aov", "listof")


@public
def aov(
    formula: Any,
    data: Any = None,
    *,
    contrasts: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
    offset: Any = None,
) -> VarianceFit:
    """Fit an analysis of variance. The result works wherever a fit from `lm` does.

    Parameters
    ----------
    formula
        R's formula, without `Error()` strata; or a fit from `lm`.
    data, contrasts, subset, weights, na_action, offset
        As in `lm`.

    Examples
    --------
    >>> summary(aov("weight ~ group", data=data("PlantGrowth")))
                Df Sum Sq Mean Sq F value Pr(>F)
    group        2  3.766  1.8832   4.846 0.0159 *
    Residuals   27 10.492  0.3886
    ---
    Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
    """
    call = recorded(aov, _AOV, locals())
    # R prints the arguments that it hands on to lm in the order written.
    in_order = {name: call.written[name] for name in Echo(aov).keywords if name in call.written}
    call = replace(call, written=in_order | call.written)
    if not isinstance(formula, LinearFit):
        _refuse_strata(to_formula(formula).predictors)
        return call.run()
    if len(call.written) > 1:
        # As in R, other arguments take only the formula from the fit.
        return replace(call, arguments=call.arguments | {"formula": formula.frame.terms.formula}).run()
    parts = {field.name: getattr(formula, field.name) for field in fields(formula)}
    parts["call"] = replace(formula.call, function=_AOV, written=call.written)
    return VarianceFit(**parts)


_AOV = ModelFunction("aov", partial(fit_linear, cls=VarianceFit), ("formula", "data", "contrasts"))


def _refuse_strata(predictors: Node) -> None:
    if any(isinstance(node, Call) and node.function == "Error" for node in walk(predictors)):
        raise NotImplementedError(
            "aov() has no Error() strata yet; for blocks or subjects, put the factor first "
            'among the terms, as in "y ~ subject + treatment"'
        )


@summary.register(VarianceFit)
def _summary(object: LinearFit, intercept: bool = False) -> VarianceSummary:
    table = variance_table(object, [], intercept, VarianceTable)
    if not object.df_residual:
        table = table.iloc[:-1, :3]
    result = VarianceSummary([("", table)])
    vars(result)["_notes"] = _deletions(object)
    return result


@public
def summary_aov(object: Any, intercept: bool = False) -> VarianceSummary:
    """The summary that `aov` gives, for any linear fit.

    Parameters
    ----------
    object
        A fit from `aov` or `lm`.
    intercept : bool
        Whether the intercept has a row.

    Examples
    --------
    >>> summary_aov(lm("len ~ 1", data("ToothGrowth")))
                Df Sum Sq Mean Sq F value Pr(>F)
    Residuals   59   3452   58.51
    """
    if not isinstance(object, LinearFit):
        raise no_method("summary_aov", object, "a fit from aov or lm")
    return _summary(object, intercept)


@public
def summary_lm(object: Any, correlation: bool = False) -> LinearSummary:
    """The summary that `lm` gives, with its table of coefficients, for any linear fit.

    Parameters
    ----------
    object
        A fit from `aov` or `lm`.
    correlation : bool
        Whether to show the correlations of the coefficients.

    Examples
    --------
    >>> print_(summary_lm(aov("weight ~ group", data("PlantGrowth"))).r_squared)
    [1] 0.2641483
    """
    if not isinstance(object, LinearFit):
        raise no_method("summary_lm", object, "a fit from aov or lm")
    return summarise_linear(object, correlation)


def _deletions(fit: LinearFit) -> list[str]:
    return [line.strip(" ()") for line in fit.frame.rows.deletion_note()]


@printout.register(VarianceTable)
def _table_lines(
    x: VarianceTable, /, digits: int | None = None, signif_stars: bool | None = None
) -> list[str]:
    labels = aligned([str(label) for label in x.index], right=False, width=len(INTERCEPT))
    return anova_lines(x.set_axis(labels), digits, signif_stars)


@printout.register(VarianceSummary)
def _summary_lines(
    x: VarianceSummary, /, digits: int | None = None, signif_stars: bool | None = None
) -> list[str]:
    return [*_table_lines(x[0], summary_digits(digits), signif_stars), *vars(x).get("_notes", [])]


@printout.register(VarianceFit)
@np.errstate(all="ignore")
def _fit_lines(fit: VarianceFit, /, digits: int | None = None) -> list[str]:
    table = variance_table(fit, []).iloc[: None if fit.df_residual else -1]
    squares = aligned(format_numbers(zap_small(table["Sum Sq"].to_numpy(), settings.digits), digits))
    columns = [[square, str(df)] for square, df in zip(squares, table["Df"].tolist(), strict=True)]
    first, *rest = call_lines(fit.call)
    lines = ["Call:", f"   {first}", *rest, "", "Terms:"]
    lines += [*layout_matrix(columns, ["Sum of Squares", "Deg. of Freedom"], list(table.index)), ""]
    if fit.df_residual:
        lines.append(f"Residual standard error: {format_number(fit.dispersion**0.5, digits)}")
    if fit.rank > fit.design.has_intercept:
        if n_aliased := len(fit.beta) - fit.rank:
            lines.append(f"{n_aliased} out of {len(fit.beta)} effects not estimable")
        lines.append(f"Estimated effects {'are balanced' if _is_balanced(fit) else 'may be unbalanced'}")
        lines += _deletions(fit)
    return lines


def _is_balanced(fit: LinearFit) -> bool:
    """Whether the columns are orthogonal."""
    sizes = np.abs(fit.solution.triangle[:-1, :-1])
    return bool(np.triu(sizes, 1).sum() <= EPSILON**0.5 * sizes.trace())


# Unlike those of `lm`, these leave out aliased coefficients.


@coef.register(VarianceFit)
def _coef(object: VarianceFit, complete: bool = False) -> Any:
    return object.coefficients if complete else object.coefficients.iloc[object.solution.kept]


@vcov.register(VarianceFit)
def _vcov(object: VarianceFit, complete: bool = False) -> Any:
    return object.covariance(object.dispersion, complete)


@confint.register(VarianceFit)
def _confint(object: VarianceFit, parm: Any = None, level: float = 0.95) -> Any:
    kept = object.solution.kept
    picked = kept[picked_by_name(parm, [object.design.names[j] for j in kept])]
    return object.wald_intervals(picked + 1, level, object.df_residual)
