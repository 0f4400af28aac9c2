"""R's functions on factors, tables, data frames and matrices."""

import rlike.tabular.summaries  # noqa: F401  (it registers the methods of `summary`)
from rlike.core.generics import summary
from rlike.tabular.algebra import crossprod, det, solve, tcrossprod
from rlike.tabular.applying import apply, lapply, outer, sapply, sweep
from rlike.tabular.binding import cbind, rbind
from rlike.tabular.classes import is_matrix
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
from rlike.tabular.gaps import complete_cases, na_exclude, na_fail, na_omit, na_pass
from rlike.tabular.groups import by, reorder, split, tapply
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
from rlike.tabular.matrices import array, as_matrix, diag, lower_tri, matrix, t, upper_tri
from rlike.tabular.sets import intersect, setdiff, union
from rlike.tabular.structure import str_
from rlike.tabular.tables import as_table, table

__all__ = [
    "addmargins",
    "apply",
    "array",
    "as_data_frame",
    "as_factor",
    "as_matrix",
    "as_table",
    "by",
    "cbind",
    "colMeans",
    "colSums",
    "colnames",
    "complete_cases",
    "crossprod",
    "cut",
    "data_frame",
    "det",
    "diag",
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
    "is_matrix",
    "lapply",
    "levels",
    "list_",
    "lower_tri",
    "margin_table",
    "matrix",
    "na_exclude",
    "na_fail",
    "na_omit",
    "na_pass",
    "ncol",
    "nlevels",
    "nrow",
    "ordered",
    "outer",
    "prop_table",
    "proportions",
    "rbind",
    "relevel",
    "reorder",
    "rowMeans",
    "rowSums",
    "rownames",
    "sapply",
    "setdiff",
    "solve",
    "split",
    "str_",
    "summary",
    "sweep",
    "t",
    "table",
    "tail",
    "tapply",
    "tcrossprod",
    "union",
    "upper_tri",
]
