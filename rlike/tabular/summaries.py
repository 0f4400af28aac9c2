"""`summary` of vectors, factors, data frames, tables and lists."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from rlike.base.arguments import count, flat
from rlike.base.combining import length
from rlike.base.quantiles import quantiles_of
from rlike.base.totals import exact_mean
from rlike.core.dispatch import no_method
from rlike.core.generics import summary
from rlike.core.records import Record, printout
from rlike.core.rounding import round_significant, zap_small
from rlike.core.settings import settings
from rlike.core.types import Array
from rlike.printing.layout import layout_matrix, layout_named, position_labels
from rlike.printing.numbers import format_number, format_numbers, format_p_values, summary_digits
from rlike.printing.text import aligned, escaped, quoted, widest, width_of
from rlike.tabular.arguments import has_parts
from rlike.tabular.classes import are_whole_days, mode_of, stated_class
from rlike.tabular.factors import NA_LEVEL
from rlike.tabular.frames import as_data_frame
from rlike.tabular.rows import as_frame
from rlike.values.arrays import MultiwayTable
from rlike.values.atoms import NA, SCALARS, bare, kind_of, missing, numbers, texts
from rlike.values.cells import cells_of, labels_of
from rlike.values.factors import Coded, coded
from rlike.values.frames import Matrix, Table, dimnames_of, matrix_of
from rlike.values.lists import RList, pairs_of
from rlike.values.series import OneWayTable, Series, named

_GAPS = "NA's"
_STATISTICS = ["Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max."]
_FIVE_POINTS = np.linspace(0, 1, 5)
_DESCRIPTION = ["Length", "Class", "Mode"]
_ZAP_DIGITS = 4  # what is this many digits smaller than the last one shown prints as zero


class VectorSummary(OneWayTable):
    """The summary of a vector. It prints with fewer digits than a part taken from it."""

    R_CLASS = ("summaryDefault", "table")

    def __getitem__(self, key: Any) -> Any:
        return Series(self)[key]


class TextTable(Matrix):
    """A matrix of text that prints without quotes, and with blanks for missing cells."""

    R_CLASS = ("table",)


@dataclass(frozen=True, repr=False, eq=False)
class TableSummary(Record):
    """The size of a table, and Pearson's test of the independence of all its factors."""

    n_vars: int
    n_cases: float
    statistic: float = NA
    parameter: int = 0
    approx_ok: bool = True
    p_value: float = NA
    call: str | None = None

    FIELDS = ("n.vars", "n.cases", "statistic", "parameter", "approx.ok", "p.value")


@summary.register(
    *SCALARS,
    type(None),
    range,
    list,
    tuple,
    np.ndarray,
    pd.Index,
    pd.Series,
    pd.api.extensions.ExtensionArray,
)
def _of_vector(object: Any, maxsum: int = 100, digits: int | None = None, quantile_type: int = 7) -> Any:
    if has_parts(object):
        return _of_list(object)
    if getattr(object, "ndim", 1) == 2:
        return _of_frame(object, digits=digits, quantile_type=quantile_type)
    labels, values = _figures(object, maxsum, quantile_type)
    if digits is not None and values.dtype.kind == "f":
        values[: len(_STATISTICS)] = round_significant(values[: len(_STATISTICS)], count(digits, "digits"))
    return named(values, labels, Series if kind_of(object) == "factor" else VectorSummary)


def _figures(x: Any, maxsum: int, quantile_type: int) -> tuple[list[str], Array]:
    """The names and values in the summary of one vector."""
    kind = kind_of(x)
    if x is None or kind == "character":
        mode = mode_of(x)
        return _DESCRIPTION, np.array([str(length(x)), mode, mode], object)
    if kind == "factor":
        return _level_counts(coded(x), count(maxsum, "maxsum"))
    values = numbers(flat(x))
    gaps = missing(values)
    n_gaps = int(np.count_nonzero(gaps))
    values = values.compress(~gaps) if n_gaps else values
    if kind == "logical":
        n_true = int(values.sum())
        counts = {"FALSE": len(values) - n_true, "TRUE": n_true, _GAPS: n_gaps}
        cells = {"Mode": "logical"} | {label: str(n) for label, n in counts.items() if n}
        return list(cells), np.array(list(cells.values()), object)
    points = quantiles_of(values, _FIVE_POINTS, quantile_type).tolist()
    figures = [*points[:3], exact_mean(values), *points[3:]]
    labels, extra = _STATISTICS + [_GAPS] * bool(n_gaps), [n_gaps] * bool(n_gaps)
    if kind == "date":
        moments = pd.to_datetime(figures, unit="D").round("ms").floor("D" if are_whole_days(x) else "s")
        return labels, np.array([*texts(moments), *map(str, extra)], object)
    return labels, np.array(figures + extra)


def _level_counts(factor: Coded, most: int) -> tuple[list[str], Array]:
    counts, labels = factor.counts(), list(factor.levels)
    n_gaps = len(factor.codes) - int(counts.sum())
    room = max(1, most - bool(n_gaps))
    if len(labels) > room:
        commonest = np.argsort(-counts, kind="stable")[: room - 1]
        labels = [*(labels[k] for k in commonest), "(Other)"]
        counts = np.append(counts[commonest], counts.sum() - counts[commonest].sum())
    labels = [NA if label == NA_LEVEL else label for label in labels]  # type: ignore[misc]
    return ([*labels, _GAPS], np.append(counts, n_gaps)) if n_gaps else (labels, counts)


def _written(labels: list[str], values: Array, digits: int | None) -> list[str]:
    """The figures of a summary as text. The count of missing values keeps its own notation."""
    if values.dtype.kind != "f":
        return cells_of(values)
    digits = summary_digits(digits)
    n = len(values) - (labels[-1:] == [_GAPS])
    cells = format_numbers(zap_small(values, digits + _ZAP_DIGITS)[:n], digits)
    cells = [
        "NaN" if (name, cell) == ("Mean", "NA") else cell for name, cell in zip(labels, cells, strict=False)
    ]
    return aligned(cells) + [f"{gaps:.0f}" for gaps in values[n:]]


@printout.register(VectorSummary)
def _vector_summary_lines(x: VectorSummary, /, digits: int | None = None) -> list[str]:
    labels, values = labels_of(x.index), bare(x)
    cells = [""] * len(x) if missing(values).all() else _written(labels, values, digits)
    are_dates = values.dtype == object and labels[:1] == _STATISTICS[:1]
    return layout_named([quoted(cell) for cell in cells] if are_dates else cells, labels)


@summary.register(pd.DataFrame)
def _of_frame(object: Any, maxsum: int = 7, digits: int | None = None, quantile_type: int = 7) -> TextTable:
    frame = object if dimnames_of(object)[1] is not None else as_data_frame(object)
    headings, columns = [], []
    for name, values in frame.items():
        labels, figures = _figures(values, maxsum, quantile_type)
        labels = [label if isinstance(label, str) else "NA" for label in labels]
        figures = round_significant(figures, 12) if figures.dtype.kind == "f" else figures
        cells = aligned(_written(labels, figures, digits), right=figures.dtype.kind == "i")
        # The name is centred on the colons.
        headings.append(" " * math.floor(widest(labels) - width_of(str(name)) / 2) + str(name))
        columns.append([f"{a}:{b}  " for a, b in zip(aligned(labels, right=False), cells, strict=True)])
    grid = np.full((max(map(len, columns), default=0), len(columns)), NA, "O")
    for j, cells in enumerate(columns):
        grid[: len(cells), j] = cells
    return matrix_of(grid, [""] * len(grid), headings, TextTable)


@summary.register(object)
def _of_foreign_frame(object: Any, *args: Any, **kwargs: Any) -> TextTable:
    """polars and Arrow are not imported, so their classes cannot be registered."""
    if not isinstance(frame := as_frame(object), pd.DataFrame):
        raise no_method("summary", object, "a fit, a data frame, a vector or a factor")
    return summary(frame, *args, **kwargs)


@summary.register(RList, Mapping)
def _of_list(object: Any) -> TextTable:
    pairs = pairs_of(object)
    lengths = aligned([str(length(x)) for _, x in pairs])
    rows = [[n, stated_class(x) or "-none-", mode_of(x)] for n, (_, x) in zip(lengths, pairs, strict=True)]
    names = [name for name, _ in pairs]
    return matrix_of(
        np.array(rows, "O").reshape(-1, 3), names if any(names) else None, _DESCRIPTION, TextTable
    )


@printout.register(TextTable)
def _text_table_lines(x: TextTable, /, digits: int | None = None) -> list[str]:
    if x.size == 0:
        return [f"< table of extent {x.shape[0]} x {x.shape[1]} >"]
    columns = [[escaped(cell) if isinstance(cell, str) else "" for cell in cells] for cells in x.to_numpy().T]
    rows = position_labels(len(x)) if dimnames_of(x)[0] is None else labels_of(x.index)
    return layout_matrix(columns, rows, labels_of(x.columns), right=False)


@summary.register(OneWayTable, Table, MultiwayTable)
def _of_table(object: Any) -> TableSummary:
    observed = numbers(object)
    call = vars(object).get("r_call")  # `xtabs` leaves it there
    total, ways = float(observed.sum()), range(observed.ndim)
    if observed.ndim == 1:
        return TableSummary(1, total)
    shares = [observed.sum(tuple(k for k in ways if k != way)) / total for way in ways]
    expected = total * reduce(np.multiply.outer, shares)
    statistic = float(((observed - expected) ** 2 / expected).sum())
    df = observed.size - 1 - sum(n - 1 for n in observed.shape)
    approx_ok = bool((expected >= 5).all())
    return TableSummary(
        observed.ndim, total, statistic, df, approx_ok, float(special.chdtrc(df, statistic)), call
    )


@printout.register(TableSummary)
def _table_summary_lines(x: TableSummary, /, digits: int | None = None) -> list[str]:
    lines = f"Call: {x.call}".splitlines() if x.call else []
    lines += [f"Number of cases in table: {format_number(x.n_cases)}", f"Number of factors: {x.n_vars}"]
    if x.n_vars == 1:
        return lines
    digits = digits or max(1, settings.digits - 3)
    statistic = (
        round(x.statistic, max(0, round(7 - math.log10(x.statistic)))) if x.statistic > 0 else x.statistic
    )
    return [
        *lines,
        "Test for independence of all factors:",
        f"\tChisq = {format_number(statistic, digits, na='NaN')}, df = {x.parameter}, "
        f"p-value = {format_p_values([x.p_value], digits, eps=0)[0]}",
        *["\tChi-squared approximation may be incorrect"] * (not x.approx_ok),
    ]
