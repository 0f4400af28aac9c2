"""The result of `regsubsets`: its summary, its coefficients and their printouts."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from rlike.core.generics import coef, summary
from rlike.core.records import Record, printout
from rlike.core.types import Flags, Floats, Ints
from rlike.inference.calls import WrittenCall
from rlike.models.generics import vcov
from rlike.numerics.least_squares import Solution, solved
from rlike.numerics.triangles import triangle_of
from rlike.values.atoms import number, numbers
from rlike.values.attributes import with_attributes
from rlike.values.frames import matrix_of
from rlike.values.lists import RList
from rlike.values.series import named
from rlike.values.vectors import Vector, vector


@dataclass(frozen=True, repr=False, eq=False)
class Subsets(Record):
    """A result of `regsubsets`. Columns stand as in its summary: the intercept, then those forced in."""

    R_CLASS: ClassVar[tuple[str, ...]] = ("regsubsets",)
    FIELDS = (
        "np", "rss", "nvmax", "nbest", "xnames", "method", "force.in", "force.out", "sserr", "intercept",
        "nullrss", "nn", "call",
    )  # fmt: skip

    call: WrittenCall | None
    column_names: list[str]
    triangle: Floats  # the factor of the columns, with the response last
    is_forced_in: Flags
    is_forced_out: Flags
    search_order: Ints  # of the columns, with the aliased ones last
    members: Flags  # a row for each subset that was found, by size and then by merit
    member_rss: Floats
    method: str
    intercept: bool
    nbest: int
    nvmax: int  # as in R, it counts the intercept
    nn: int
    sserr: float  # the residual sum of squares of all columns

    @property
    def xnames(self) -> Vector:
        return vector(np.array(self.column_names, object)[self.search_order])

    @property
    def force_in(self) -> Any:
        return named(self.is_forced_in.copy(), self.column_names)

    @property
    def force_out(self) -> Any:
        return named(self.is_forced_out.copy(), self.column_names)

    @property
    def nullrss(self) -> float:
        return float((self.triangle[int(self.intercept) :, -1] ** 2).sum())

    @property
    def rss(self) -> Vector:
        """That of the first column, the first two, and so on; not that of the best subsets."""
        return vector((self.triangle[:0:-1, -1] ** 2).cumsum()[::-1])

    @property
    def np(self) -> int:
        return len(self.column_names)


@dataclass(frozen=True, repr=False, eq=False)
class SubsetsSummary(Record):
    """The subsets that `regsubsets` found, with a row of `which` and a score of each kind for each."""

    R_CLASS: ClassVar[tuple[str, ...]] = ("summary.regsubsets",)
    FIELDS = ("which", "rsq", "rss", "adjr2", "cp", "bic", "outmat", "obj")

    which: Any
    rsq: Vector
    rss: Vector
    adjr2: Vector
    cp: Vector
    bic: Vector
    outmat: Any
    obj: Subsets


@summary.register(Subsets)
def _summary(
    object: Subsets,
    all_best: bool = True,
    matrix: bool = True,
    matrix_logical: bool = False,
    df: float | None = None,
) -> SubsetsSummary:
    first, widths = int(object.intercept), object.members.sum(axis=1)
    ranks = np.arange(len(widths)) - widths.searchsorted(widths) + 1
    shown = np.flatnonzero((ranks == 1) | bool(all_best))
    members, rss, widths = object.members[shown], object.member_rss[shown], widths[shown]
    n = np.float64(object.nn if df is None else number(df, "df") + first)
    unexplained = rss / object.nullrss
    variance = object.sserr / (n - np.count_nonzero(~object.is_forced_out))
    flags = members[:, first:]
    labels = [f"{size}  ( {rank} )" for size, rank in zip(widths - first, ranks[shown], strict=True)]
    cells = flags.copy() if matrix_logical else np.where(flags, "*", " ").astype(np.object_)
    return SubsetsSummary(
        which=matrix_of(members, map(str, widths - first), object.column_names),
        rsq=vector(1 - unexplained),
        rss=vector(rss),
        adjr2=vector(1 - unexplained * (n - first) / (n - widths)),
        cp=vector(rss / variance + 2 * widths - n),
        bic=vector(n * np.log(unexplained) + widths * np.log(n)),
        outmat=matrix_of(cells, labels, object.column_names[first:]) if matrix else None,
        obj=object,
    )


def _fits(x: Subsets, id: Any) -> list[tuple[list[str], Solution]]:
    if id is None:
        raise TypeError('argument "id" is missing, with no default: give a row of the summary, from 1')
    rows = numbers(id, "id").ravel()
    if not len(rows) or not ((rows >= 1) & (rows <= len(x.members))).all():
        raise IndexError(f"subscript out of bounds: 'id' is a row of the summary, from 1 to {len(x.members)}")
    return [
        ([x.column_names[j] for j in kept], solved(triangle_of(x.triangle[:, [*kept, -1]]), 0))
        for kept in map(np.flatnonzero, x.members[rows.astype(np.intp) - 1])
    ]


def _covariance(x: Subsets, names: list[str], fit: Solution) -> Any:
    variance = fit.rss / (x.nn - fit.rank) if x.nn > fit.rank else math.nan
    return matrix_of(variance * fit.inverse @ fit.inverse.T, names, names)


def _one_or_list(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else RList(("", value) for value in values)


@coef.register(Subsets)
def _coef(object: Subsets, id: Any = None, vcov: bool = False) -> Any:
    estimates = []
    for names, fit in _fits(object, id):
        attributes = {"vcov": _covariance(object, names, fit)} if vcov else {}
        estimates.append(with_attributes(named(fit.coefficients, names), attributes))
    return _one_or_list(estimates)


@vcov.register(Subsets)
def _vcov(object: Subsets, id: Any = None) -> Any:
    return _one_or_list([_covariance(object, *pair) for pair in _fits(object, id)])


@printout.register(Subsets)
def _subsets_lines(x: Subsets, /, digits: int | None = None) -> list[str]:
    call = [] if x.call is None else printout(x.call)
    listed = x.search_order[int(x.intercept) :]
    forced = np.column_stack([x.is_forced_in, x.is_forced_out])[listed]
    return [
        "Subset selection object",
        *["Call: " + line for line in call[:1]],
        *call[1:],
        f"{len(listed)} Variables" + "  (and intercept)" * x.intercept,
        *printout(matrix_of(forced, [x.column_names[j] for j in listed], ["Forced in", "Forced out"])),
        f"{x.nbest} subsets of each size up to {x.nvmax - x.intercept}",
        f"Selection Algorithm: {x.method}",
    ]


@printout.register(SubsetsSummary)
def _summary_lines(x: SubsetsSummary, /, digits: int | None = None) -> list[str]:
    return [*printout(x.obj), *printout(x.outmat)]
