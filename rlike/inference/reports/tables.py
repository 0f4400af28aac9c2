"""`tidy` and `glance` for tables of tests and of pairwise comparisons."""

import numpy as np

from rlike.classical.pairwise import PairwiseTests
from rlike.core.conditions import warn
from rlike.core.generics import summary
from rlike.core.naming import make_names
from rlike.core.types import Array
from rlike.inference.comparison.tukey import HonestDifferences
from rlike.inference.comparison.variance import VarianceFit
from rlike.inference.reports.generics import glance, tidy
from rlike.values.atoms import numbers
from rlike.values.cells import labels_of
from rlike.values.frames import AnovaTable, Frame, frame
lazy from rlike.inference.reports.layout import one_row, text_column

_HEADINGS = {
    "df": ("Df",),
    "df.residual": ("Res.Df", "Resid. Df"),
    "sumsq": ("Sum Sq", "Sum of Sq"),
    "meansq": ("Mean Sq",),
    "rss": ("RSS",),
    "deviance": ("Deviance",),
    "residual.deviance": ("Resid. Dev",),
    "AIC": ("AIC",),
    "statistic": ("F", "F value", "F values", "Chisq", "LR Chisq"),
    "p.value": ("Pr(>F)", "Pr(>Chi)", "Pr(>Chisq)"),
}
_NAMES = {heading: name for name, headings in _HEADINGS.items() for heading in headings}


def _renamed(table: AnovaTable) -> dict[str, Array]:
    headings = labels_of(table.columns)
    names = [_NAMES.get(heading) or make_names([heading])[0] for heading in headings]
    if unknown := [name for name in names if name not in _HEADINGS]:
        noun, verb = ("names", "were") if len(unknown) > 1 else ("name", "was")
        listing = " and ".join(unknown)
        warn(f"The column {noun} {listing} in ANOVA output {verb} not recognized or transformed.")
    return {name: column.to_numpy() for name, (_, column) in zip(names, table.items(), strict=True)}


@tidy.register(AnovaTable)
def _tidy_table(x: AnovaTable) -> Frame:
    columns = _renamed(x)
    if restrictions := x.attrs.get("restrictions"):  # those of linearHypothesis, each with their joint test
        order = dict.fromkeys(["statistic", "p.value", *columns])
        joint = {name: np.full(len(restrictions["term"]), columns[name][-1]) for name in order}
        return frame(restrictions | joint)
    terms = [label.strip() for label in labels_of(x.index)]
    if terms == ["group", ""]:  # Levene's test
        df, df_residual = columns.pop("df")
        return one_row(
            {name: both[0] for name, both in columns.items()} | {"df": df, "df.residual": df_residual}
        )
    models = x.attrs.get("models", {})
    return frame({"term": text_column([models.get(term, term) for term in terms]), **columns})


@glance.register(AnovaTable)
def _glance_table(x: AnovaTable) -> Frame:
    if "models" not in x.attrs or "RSS" not in x.columns:
        return frame({})
    return one_row({"deviance": x["RSS"].min(), "df.residual": x["Res.Df"].min()})


@tidy.register(VarianceFit)
def _tidy_variance(x: VarianceFit, intercept: bool = False) -> Frame:
    return _tidy_table(summary(x, intercept)[0])


@tidy.register(HonestDifferences)
def _tidy_tukey(x: HonestDifferences) -> Frame:
    values = np.vstack([numbers(table) for table in x])
    labels = {
        "term": np.repeat(text_column(list(x.field_names())), [len(table) for table in x]),
        "contrast": np.concatenate([text_column(table.index) for table in x]),
        "null.value": np.zeros(len(values)),
    }
    return frame(
        labels | dict(zip(("estimate", "conf.low", "conf.high", "adj.p.value"), values.T, strict=True))
    )


@tidy.register(PairwiseTests)
def _tidy_pairs(x: PairwiseTests) -> Frame:
    p_values = numbers(x.p_value)
    rows, columns = np.nonzero(~np.isnan(p_values))
    return frame(
        {
            "group1": text_column(x.p_value.index)[rows],
            "group2": text_column(x.p_value.columns)[columns],
            "p.value": p_values[rows, columns],
        }
    )
