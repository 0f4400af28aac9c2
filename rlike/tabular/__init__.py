"""R's functions on factors, tables, data frames and matrices."""

from rlike.core.generics import summary
from rlike.tabular.binding import cbind, rbind
from rlike.tabular.extents import colnames, dim, dimnames, head, ncol, nrow, rownames, tail
from rlike.tabular.factors import (
    as_factor,
    droplevels,
    factor,
    gl,
    interaction,
    is_factor,
    levels,
    nlevels,
    ordered,
    relevel,
)
from rlike.tabular.frames import as_data_frame, data_frame, expand_grid, list_
from rlike.tabular.gaps import complete_cases, na_exclude, na_fail, na_omit
from rlike.tabular.intervals import cut
from rlike.tabular.margins import (
    addmargins,
    colMeans,
    colSums,
    margin_table,
    prop_table,
    proportions,
    rowMeans,
    rowSums,
)
from rlike.tabular.sets import intersect, setdiff, union
from rlike.tabular.tables import as_table, table

__all__ = [
    "addmargins",
    "as_data_frame",
    "as_factor",
    "as_table",
    "cbind",
    "colMeans",
    "colSums",
    "colnames",
    "complete_cases",
    "cut",
    "data_frame",
    "dim",
    "dimnames",
    "droplevels",
    "expand_grid",
    "factor",
    "gl",
    "head",
    "interaction",
    "intersect",
    "is_factor",
    "levels",
    "list_",
    "margin_table",
    "na_exclude",
    "na_fail",
    "na_omit",
    "ncol",
    "nlevels",
    "nrow",
    "ordered",
    "prop_table",
    "proportions",
    "rbind",
    "relevel",
    "rowMeans",
    "rowSums",
    "rownames",
    "setdiff",
    "summary",
    "table",
    "tail",
    "union",
]
