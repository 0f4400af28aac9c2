"""Splitting values into groups, and calling a function on each."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from rlike.base.arguments import flat, is_data_frame
from rlike.base.selection import holding
from rlike.base.totals import mean, sum_
from rlike.core.dispatch import public
from rlike.core.progress import progress
from rlike.core.records import printout
from rlike.core.settings import settings
from rlike.core.types import Ints
from rlike.language.echo import Echo
from rlike.tabular.applying import common_length, function_of, joined
from rlike.tabular.arguments import has_parts, named_parts
from rlike.tabular.crossing import cell_codes, combined_labels
from rlike.tabular.factors import crossed
from rlike.tabular.frames import as_data_frame
from rlike.tabular.rows import as_frame, rows_at
from rlike.tabular.tables import table_axes, table_shape
from rlike.values.arrays import labelled
from rlike.values.atoms import NA, bare, categorical_of, kind_of, numbers
from rlike.values.attributes import with_attributes
from rlike.values.factors import Coded, Factor, coded
from rlike.values.lists import RList, pairs_of
from rlike.values.series import names_of

_MANY_GROUPS = 200  # past this, a call for each group costs more than the arithmetic


@dataclass(frozen=True)
class Groups:
    """The cells that have any element, and the positions of each one's elements."""

    cells: Ints
    order: Ints  # the positions of the elements, cell after cell
    bounds: list[int]  # where each cell starts in `order`, and where the last ends

    def __len__(self) -> int:
        return len(self.cells)

    def results(self, x: Any, function: Callable[[Any], Any]) -> list[Any]:
        """The function's value on the elements or rows of each cell."""
        if (
            len(self) > _MANY_GROUPS
            and function in (mean, sum_)
            and not has_parts(x)
            and kind_of(x) == "double"
        ):
            totals = np.add.reduceat(flat(x).take(self.order), self.bounds[:-1], dtype=np.longdouble)
            return (totals / np.diff(self.bounds) if function is mean else totals).astype(float).tolist()
        return [function(part) for _, part in zip(progress(self.cells, "groups"), self.parts(x), strict=True)]

    def parts(self, x: Any) -> Iterator[Any]:
        spans = [slice(*ends) for ends in pairwise(self.bounds)]
        if has_parts(x) or categorical_of(x) is not None or names_of(x) is not None:
            return (rows_at(x, self.order[span]) for span in spans)
        values = holding(x, flat(x).take(self.order), None)
        return (values[span] for span in spans)


def groups_of(codes: Ints) -> Groups:
    """Group elements by their cell numbers. Those numbered -1 are in no group."""
    # NumPy sorts integers of up to 16 bits by their digits, which is several times quicker.
    codes = codes.astype(np.min_scalar_type(-int(codes.max(initial=0)) - 1), copy=False)
    order = np.argsort(codes, kind="stable")
    ranked = codes.take(order)
    starts = np.flatnonzero(ranked != np.append(ranked.dtype.type(-1), ranked[:-1]))
    return Groups(ranked[starts].astype(np.intp), order, [*starts.tolist(), len(codes)])


def factors_for(x: Any, by: Any) -> list[Coded]:
    """The variables in `by` as factors, each with one element for each element or row of `x`."""
    size = len(x) if has_parts(x) else bare(x).size if categorical_of(x) is None else len(x)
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
    groups = groups_of(factor.codes)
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
    shape, groups = table_shape(parts), groups_of(cell_codes(parts))
    results = groups.results(X, function_of(FUN, *args, **kwargs))
    if not simplify or (results and common_length(results) != 1):
        return RList(zip(_cell_labels(parts, "."), _in_cells(results, groups, shape), strict=True))
    values = bare(joined(results + [default] * (len(results) < math.prod(shape))))
    places = np.full(math.prod(shape), -1)
    places[groups.cells] = np.arange(len(groups))
    titles = [title for title, _ in named_parts(INDEX)]
    axes = table_axes(parts, titles if any(titles) else [None] * len(parts))
    return labelled(values[places].reshape(shape, order="F"), axes, as_table=len(parts) == 1 and any(titles))


def _cell_labels(parts: Sequence[Coded], sep: str) -> list[str]:
    shape = table_shape(parts)
    return combined_labels(parts, np.indices(shape).reshape(len(shape), -1, order="F"), sep)  # type: ignore[arg-type]


def _in_cells(results: list[Any], groups: Groups, shape: list[int]) -> list[Any]:
    found = dict(zip(groups.cells.tolist(), results, strict=True))
    return [found.get(cell) for cell in range(math.prod(shape))]


class ResultsByGroup(RList):
    """What `by` gives: a list that prints each result under the levels of its group."""

    _headings: list[str]

    def __copy__(self) -> "ResultsByGroup":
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
    results = tapply(data, INDICES, function_of(FUN, *args, **kwargs), simplify=False)
    titled = [
        part._replace(levels=tuple(f"{title}: {level}" for level in part.levels))
        for part, (title, _) in zip(parts, variables, strict=True)
    ]
    return _headed(pairs_of(results), _cell_labels(titled, "\n"))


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
