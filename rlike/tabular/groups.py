"""Splitting values into groups, and calling a function on each."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise, starmap
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import flat, is_data_frame, sample_of
from rlike.base.selection import holding
from rlike.base.totals import mean
from rlike.core.dispatch import public
from rlike.core.progress import progress
from rlike.core.records import printout
from rlike.core.settings import settings
from rlike.core.types import Array, Flags, Ints
from rlike.language.echo import Echo
from rlike.tabular.applying import Results, common_length, function_of, joined
from rlike.tabular.arguments import has_parts, named_parts
from rlike.tabular.crossing import cell_codes, combined_labels, in_no_cell, is_sparse, used_cells
from rlike.tabular.factors import crossed
from rlike.tabular.frames import as_data_frame
from rlike.tabular.reductions import LONG, Cells, reduction_for
from rlike.tabular.rows import as_frame, rows_at
from rlike.tabular.tables import table_axes, table_shape
from rlike.values.arrays import labelled
from rlike.values.atoms import NA, bare, categorical_of, numbers
from rlike.values.attributes import with_attributes
from rlike.values.distinct import code_order
from rlike.values.factors import Coded, Factor, coded
from rlike.values.lists import RList, pairs_of
from rlike.values.series import names_of

_FEW_GROUPS = 8


class Groups:
    """The cells that have any element, from each element's cell among `count`; -1 is in none."""

    def __init__(self, codes: Ints, count: int) -> None:
        cells = None
        if is_sparse(count, len(codes)):
            cells, codes = used_cells(codes, count)
            count = len(cells)
        self._all = Cells(codes, count)
        self._used = self._all.sizes[:-1].nonzero()[0]
        self.cells = self._used if cells is None else cells

    def __len__(self) -> int:
        return len(self.cells)

    @cached_property
    def _order(self) -> Ints:
        return code_order(self._all.codes)

    @cached_property
    def _spans(self) -> list[slice]:
        """Where each group lies in `_order`."""
        sizes = self._all.sizes
        return list(starmap(slice, pairwise(accumulate(sizes[self._used].tolist(), initial=int(sizes[-1])))))

    def leaders(self) -> Ints:
        """The position of each group's first element."""
        codes = self._all.codes
        for end in (min(64 * len(self), len(codes)), len(codes)):  # as a rule, every group shows early
            firsts = np.full(self._all.count + 1, end)
            np.minimum.at(firsts, codes[:end], np.arange(end))
            if (firsts := firsts[self._used]).max(initial=-1) < end:
                break
        return firsts

    def results(self, x: Any, function: Callable[[Any], Any]) -> Results:
        """The function's value on the elements or rows of each cell."""
        is_quick_to_split = len(self) <= _FEW_GROUPS and len(self._all.codes) >= LONG * len(self)
        reduction = None if is_quick_to_split else reduction_for(function, x)
        if reduction and (results := reduction.of_cells(sample_of(x), self._all)) is not None:
            return results
        return [function(part) for _, part in zip(progress(self.cells, "groups"), self.parts(x), strict=True)]

    def parts(self, x: Any) -> Iterator[Any]:
        if is_data_frame(x):
            rows = rows_at(x, self._order)
            return (rows.iloc[span] for span in self._spans)
        if has_parts(x) or categorical_of(x) is not None or names_of(x) is not None:
            return (rows_at(x, self._order[span]) for span in self._spans)
        values = flat(x).take(self._order)
        cls = type(holding(x, values, None))
        return (values[span].view(cls) for span in self._spans)


def groups_of(parts: Sequence[Coded], left_out: Flags | None = None) -> Groups:
    """The elements, grouped by their levels of all the factors."""
    codes = cell_codes(parts) if left_out is None else in_no_cell(cell_codes(parts), left_out)
    return Groups(codes, math.prod(len(part.levels) for part in parts))


def factors_for(x: Any, by: Any) -> list[Coded]:
    """The variables in `by` as factors, each with one element for each element or row of `x`."""
    size = len(x) if isinstance(x, pd.Series | pd.Categorical) or has_parts(x) else bare(x).size
    parts = [coded(values) for _, values in named_parts(by)]
    if not parts:
        raise ValueError("'INDEX' is of length zero: give at least one variable to group by")
    for part in parts:
        if len(part.codes) != size:
            raise ValueError(
                f"arguments must have same length: {size} values, but {len(part.codes)} group labels"
            )
    return parts


@public
def split(x: Any, f: Any, drop: bool = False, sep: str = ".") -> RList:
    """A list of the elements or rows in each group.

    Parameters
    ----------
    x
        A vector or data frame.
    f
        The group of each element, or a list of such vectors to combine.
    drop : bool
        Leave out the groups that have no element.
    sep : str
        What joins the labels of several factors.

    Examples
    --------
    >>> split(c(1, 2, 3), c("a", "b", "a")).a
    [1] 1 3
    """
    x = as_frame(x)
    factor = crossed(factors_for(x, f), drop, sep)
    groups = groups_of([factor])
    parts = dict(zip(groups.cells.tolist(), groups.parts(x), strict=True))
    return RList(
        (level, parts[k] if k in parts else rows_at(x, slice(0))) for k, level in enumerate(factor.levels)
    )


@public
def tapply(
    X: Any, INDEX: Any, FUN: Any, *args: Any, default: Any = NA, simplify: bool = True, **kwargs: Any
) -> Any:
    """Call a function on each group of values, and lay the results out as a table.

    Parameters
    ----------
    X
        A vector, or a data frame whose rows are grouped.
    INDEX
        The group of each value, or a list of such vectors, one for each axis.
    FUN : callable
        It also gets `args` and `kwargs`. If it gives several values, the result is a list.
    default
        The result for a group without values.
    simplify : bool
        `False` always gives a list.

    Examples
    --------
    >>> tapply(c(1, 2, 6), c("a", "b", "a"), mean)
      a   b
    3.5 2.0
    """
    X = as_frame(X)
    parts = factors_for(X, INDEX)
    shape, groups = table_shape(parts), groups_of(parts)
    results = groups.results(X, function_of(FUN, *args, **kwargs))
    if not simplify or (len(results) and common_length(results) != 1):
        return RList(_by_cell(results, groups, parts))
    values = _in_table(results, groups, math.prod(shape), default)
    titles = [title for title, _ in named_parts(INDEX)]
    axes = table_axes(parts, titles if any(titles) else [None] * len(parts))
    return labelled(values.reshape(shape, order="F"), axes, as_table=len(parts) == 1 and any(titles))


def _cell_labels(parts: Sequence[Coded], sep: str) -> list[str]:
    shape = table_shape(parts)
    return combined_labels(parts, np.indices(shape).reshape(len(shape), -1, order="F"), sep)  # type: ignore[arg-type]


def _in_table(results: Results, groups: Groups, count: int, default: Any) -> Array:
    if len(results) == count:
        return bare(joined(results))
    places = np.full(count, -1)
    places[groups.cells] = np.arange(len(groups))
    return bare(joined([*_as_list(results), default]))[places]


def _as_list(results: Results) -> list[Any]:
    return results if isinstance(results, list) else results.tolist()


def _by_cell(results: Results, groups: Groups, parts: Sequence[Coded]) -> list[tuple[str, Any]]:
    found = dict(zip(groups.cells.tolist(), _as_list(results), strict=True))
    return [(label, found.get(cell)) for cell, label in enumerate(_cell_labels(parts, "."))]


class ResultsByGroup(RList):
    """What `by` gives: a list that prints each result under the levels of its group."""

    _headings: list[str]

    def __copy__(self) -> ResultsByGroup:
        return _headed(pairs_of(self), self._headings)


def _headed(pairs: Iterable[tuple[str, Any]], headings: list[str]) -> ResultsByGroup:
    result = ResultsByGroup(pairs)
    vars(result)["_headings"] = headings
    return result


@public
def by(data: Any, INDICES: Any, FUN: Any, *args: Any, **kwargs: Any) -> ResultsByGroup:
    """Call a function on the rows of each group, and list the results under headings.

    Parameters
    ----------
    data
        A data frame or vector.
    INDICES
        The group of each row, or a list of such vectors.
    FUN : callable
        It also gets `args` and `kwargs`.

    Examples
    --------
    >>> by(data("sleep"), list_(drug=rep(c("old", "new"), each=10)), nrow)
    drug: new
    [1] 10
    ------------------------------------------------------------
    drug: old
    [1] 10
    """
    data = as_frame(data)
    data = as_data_frame(data) if getattr(data, "ndim", 1) == 2 and not is_data_frame(data) else data
    variables = named_parts(INDICES) if has_parts(INDICES) else [(Echo(by).text("INDICES", 1), INDICES)]
    parts = factors_for(data, INDICES)
    groups = groups_of(parts)
    results = _by_cell(groups.results(data, function_of(FUN, *args, **kwargs)), groups, parts)
    titled = [
        part._replace(levels=tuple(f"{title}: {level}" for level in part.levels))
        for part, (title, _) in zip(parts, variables, strict=True)
    ]
    return _headed(results, _cell_labels(titled, "\n"))


@printout.register(ResultsByGroup)
def _by_lines(x: ResultsByGroup, /, digits: int | None = None) -> list[str]:
    are_numbers = common_length([result for result in x if result is not None]) == 1
    lines = []
    for heading, result in zip(x._headings, x, strict=False):
        shown = (NA if result is None else bare(result)) if are_numbers else result
        lines += ["-" * (settings.width * 3 // 4), *heading.split("\n"), *printout(shown, digits)]
    return lines[1:]


@public
def reorder(x: Any, X: Any, FUN: Any = mean, *args: Any, decreasing: bool = False, **kwargs: Any) -> Factor:
    """A factor with its levels sorted by a summary of another variable.

    Parameters
    ----------
    x, X
        The factor, and the values to summarise in each of its levels.
    FUN : callable
        The summary. It also gets `args` and `kwargs`.
    decreasing : bool
        Put the largest first.

    Examples
    --------
    >>> levels(reorder(c("a", "b", "a"), c(5, 1, 7)))
    [1] "b" "a"
    """
    factor = coded(x)
    scores = tapply(X, factor.as_factor(), function_of(FUN, *args, **kwargs))
    order = np.argsort(numbers(scores, "FUN's result") * (-1 if decreasing else 1), kind="stable")
    result = factor.with_levels([factor.levels[k] for k in order.tolist()]).as_factor().copy()
    return with_attributes(result, {"scores": scores})
