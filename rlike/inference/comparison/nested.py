"""Several fits side by side: whether they can be compared, and the tables that list them."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from rlike.core.naming import match_choice
from rlike.core.records import printout
from rlike.core.types import Floats
from rlike.inference.comparison.significance import chi_squared_tail, falls
from rlike.inference.comparison.submodels import rao_score
from rlike.models.negative_binomial import NegativeBinomialFit
from rlike.models.regression import Regression
from rlike.printing.layout import layout_matrix
from rlike.values.atoms import missing
from rlike.values.cells import cells_of, labels_of
from rlike.values.frames import AnovaTable, anova_table
from rlike.values.labels import from_one

_SAME_ROWS = "fit them all to the same rows, such as those of na_omit(data)"


class PlainTable(AnovaTable):
    """A table under a heading that prints as a data frame with blanks, as those of MASS do."""


@printout.register(PlainTable)
def _plain_lines(x: PlainTable, /, digits: int | None = None) -> list[str]:
    columns = [np.where(missing(v.to_numpy()), "", cells_of(v, digits)).tolist() for _, v in x.items()]
    return [*x.attrs.get("heading", []), *layout_matrix(columns, labels_of(x.index), labels_of(x.columns))]


def response_line(fit: Regression) -> str:
    return f"Response: {fit.frame.name_of(str(fit.frame.terms.response))}"


def comparable(fits: Sequence[Any]) -> Sequence[Any]:
    """The fits, once it is sure that they explain the same numbers."""
    first = fits[0]
    for place, fit in enumerate(fits[1:], 2):
        if not isinstance(fit, Regression):
            raise TypeError(
                f"anova() compares fits from lm, aov or glm, and argument {place} is a {type(fit).__name__}; "
                'give options by name, as in test="Chisq"'
            )
        if len(fit.frame) != len(first.frame):
            raise ValueError(
                f"models were not all fitted to the same size of dataset: model 1 has {len(first.frame)} "
                f"rows and model {place} has {len(fit.frame)}; {_SAME_ROWS}"
            )
        if _have_same_responses(first, fit):
            continue
        if (response := fit.frame.terms.response) != first.frame.terms.response:
            raise ValueError(
                f"response differs from model 1: it is {first.frame.terms.response} there and {response} in "
                f"model {place}, so their sums of squares or deviances cannot be compared"
            )
        raise ValueError(
            f"models were not all fitted to the same dataset: models 1 and {place} have as many rows, but "
            f"not the same rows or values of {response}; {_SAME_ROWS}"
        )
    return fits


def _have_same_responses(a: Regression, b: Regression) -> bool:
    rows, others = a.frame.rows, b.frame.rows
    if not (rows.labels.equals(others.labels) or rows.labels.isin(others.labels).all()):
        # Labels tell rows apart only within one data set.
        return not rows.source.equals(others.source) and np.array_equal(a.y_array, b.y_array)
    if np.array_equal(a.y_array, b.y_array):
        return True
    return np.allclose(np.sort(a.y_array), np.sort(b.y_array), rtol=1e-12, atol=0)


def nested_table(columns: Mapping[str, Any], fits: Sequence[Regression], title: str) -> AnovaTable:
    heading = [title, ""]
    for place, fit in enumerate(fits, 1):
        first, *rest = printout(fit.frame.terms.formula)
        heading += [f"Model {place:{len(str(len(fits)))}}: {first}", *rest]
    table = numbered(anova_table(columns, [""] * len(fits), heading))
    table.attrs["models"] = {str(place): str(fit.frame.terms.formula) for place, fit in enumerate(fits, 1)}
    return table


def numbered(table: AnovaTable) -> AnovaTable:
    table.index = from_one(len(table))
    return table


def scores_between(fits: Sequence[Any]) -> Floats:
    """Rao's statistic for each fit against the one before: negative if that one is the larger."""
    scores = [np.nan]
    for before, after in pairwise(fits):
        if not (hasattr(before, "iterations") and hasattr(after, "iterations")):
            raise TypeError('test="Rao" needs fits from glm')
        if not np.array_equal(before.y_array, after.y_array):
            raise ValueError('test="Rao" needs the rows of all fits in one order')
        sign = 1 if before.df_residual > after.df_residual else -1
        small, large = (before, after)[::sign]
        scores.append(
            sign * rao_score(small.problem, small.iterations, large.matrix, small.design.has_intercept)
        )
    return np.array(scores)


def likelihood_ratios(fits: Sequence[Any], test: Any) -> AnovaTable:
    """Negative binomial fits from the smallest up, each with its own theta."""
    if not all(isinstance(fit, NegativeBinomialFit) for fit in fits):
        raise TypeError('not all objects are of class "negbin": compare a glm_nb fit with others by AIC()')
    if test is not None:
        match_choice(test, ("Chisq", "LRT"), "test")
    fits = sorted(fits, key=lambda fit: -fit.df_residual)
    df, twice = np.array([fit.df_residual for fit in fits]), np.array([fit.twologlik for fit in fits])
    columns = {
        "Model": [str(fit.formula).partition(" ~ ")[2] for fit in fits],
        "theta": [fit.theta for fit in fits],
        "Resid. df": df,
        "   2 x log-lik.": twice,
        "Test": ["", *(f"{place} vs {place + 1}" for place in range(1, len(fits)))],
        "   df": falls(df),
        "LR stat.": -falls(twice),
        "Pr(Chi)": 1 - (1 - chi_squared_tail(-falls(twice), falls(df))),  # R prints 0 for what is tiny
    }
    heading = ["Likelihood ratio tests of Negative Binomial Models", "", response_line(fits[0])]
    return numbered(anova_table(columns, [""] * len(fits), heading, PlainTable))
