"""`boot`: a statistic on resamples of the data."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from inspect import signature
from typing import Any, ClassVar

import numpy as np

from rlike.base.arguments import count
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.progress import progress
from rlike.core.records import Record, printout
from rlike.core.types import Array, Floats, Ints
from rlike.inference.calls import WrittenCall, matched_call
from rlike.numerics.blocks import CACHED_ROWS, row_blocks
from rlike.tabular.rows import as_frame
from rlike.values.atoms import numbers
from rlike.values.factors import coded
from rlike.values.frames import matrix_of
from rlike.values.vectors import Vector, positions, vector
lazy from rlike.inference.resampling.resamples import resamples, stratum_sizes

_TITLES = {
    "ordinary": "ORDINARY NONPARAMETRIC BOOTSTRAP",
    "parametric": "PARAMETRIC BOOTSTRAP",
    "balanced": "BALANCED BOOTSTRAP",
    "permutation": "DATA PERMUTATION",
}
_NOT_IMPLEMENTED = ("L", "m", "weights", "parallel", "ncpus", "cl")


@dataclass(frozen=True, repr=False, eq=False)
class Bootstrap(Record):
    """A result of `boot`: the statistic on the data, `t0`, and on each resample, a row of `t`."""

    R_CLASS: ClassVar[tuple[str, ...]] = ("boot",)

    t0: Any
    t: Vector
    R: int
    data: Any
    statistic: Callable[..., Any]
    sim: str
    call: WrittenCall
    stype: str
    strata: Any
    ran_gen: Callable[..., Any] | None
    mle: Any
    groups: list[Ints]  # the rows of each stratum, from 0
    drawn: Array | None  # the rows of each resample, from 0, if they were drawn all at once
    on_data: Callable[[Any], Any]  # the statistic, given all but its index

    def field_names(self) -> tuple[str, ...]:
        own = {"parametric": ("ran.gen", "mle"), "permutation": ("stype", "strata")}
        common = ("t0", "t", "R", "data", "statistic", "sim", "call")
        return common + own.get(self.sim, ("stype", "strata", "weights"))

    @property
    def weights(self) -> Vector:
        return vector(1 / stratum_sizes(self.groups))

    def on_rows(self, rows: Array) -> Any:
        """The statistic on some rows, counted from 0."""
        return self.on_data(next(_indices(rows[None], self.stype, self.groups)))


@public
def boot(
    data: Any,
    statistic: Callable[..., Any],
    R: Any,
    sim: str = "ordinary",
    stype: str = "i",
    strata: Any = None,
    *,
    ran_gen: Callable[[Any, Any], Any] | None = None,
    mle: Any = None,
    simple: bool = False,
    **arguments: Any,
) -> Bootstrap:
    """Compute a statistic on resamples of the data.

    Parameters
    ----------
    data
        A vector, or a frame or matrix whose rows are resampled.
    statistic
        A function of the data and an index, which gives numbers. The index holds positions from 1:
        use it as `at(data)[index, :]` or `subset=index`. Other keywords are passed on to it.
    R : int
        How many resamples.
    sim : str
        "ordinary", "balanced", "permutation", or "parametric", where the statistic takes only data.
    stype : str
        What the statistic gets: the index, "i", or each row's frequency, "f", or weight, "w".
    strata
        A group for each row. Resampling stays within the groups.
    ran_gen, mle
        For the parametric bootstrap: `ran_gen(data, mle)` simulates data.
    simple : bool
        Draw one resample at a time, which saves memory and gives other draws.

    Examples
    --------
    >>> set_seed(1)
    >>> boot(c(2, 4, 9, 11), lambda x, index: mean(at(x)[index]), R=3).t
         [,1]
    [1,] 4.25
    [2,] 8.25
    [3,] 6.00
    """
    given = {name: value for name, value in locals().items() if name != "arguments"}
    call = matched_call(boot, given | arguments)
    sim, stype = match_choice(sim, tuple(_TITLES), "sim"), match_choice(stype, ("i", "f", "w"), "stype")
    data, R = as_frame(data), count(R, "R")
    _require_usable(data, statistic, R, sim, arguments)
    if sim != "parametric" and (ran_gen is not None or mle is not None):
        raise ValueError("'ran_gen' and 'mle' need sim=\"parametric\"")
    groups = _groups(strata, len(data))
    if simple and (sim, stype, len(groups)) != ("ordinary", "i", 1):
        warn("'simple=TRUE' is only valid for 'sim=\"ordinary\", stype=\"i\", n=0', so ignored")
        simple = False
    on_data = partial(statistic, data, **arguments)
    drawn = None if simple or sim == "parametric" else resamples(sim, groups, R)
    if sim == "parametric":
        t0 = on_data()
        results = (statistic(data if ran_gen is None else ran_gen(data, mle), **arguments) for _ in range(R))
    else:
        t0 = on_data(next(_indices(np.arange(len(data))[None], stype, groups)))
        batches = (resamples(sim, groups, 1) for _ in range(R)) if drawn is None else [drawn]
        results = (on_data(index) for batch in batches for index in _indices(batch, stype, groups))
    t = _replicates(results, R, len(_as_numbers(t0)))
    t0 = vector(_as_numbers(t0)) if isinstance(t0, list | tuple) else t0
    strata = vector(np.ones(len(data))) if strata is None else strata
    return Bootstrap(
        t0, t, R, data, statistic, sim, call, stype, strata, ran_gen, mle, groups, drawn, on_data
    )


def _require_usable(data: Any, statistic: Any, R: int, sim: str, arguments: dict[str, Any]) -> None:
    if isinstance(data, dict | str) or not hasattr(data, "__len__") or not len(data):
        raise ValueError("no data in call to 'boot': give a vector, a matrix or a data frame with rows")
    if R < 1:
        raise ValueError(f"'R' is the number of resamples and must be at least 1, but it is {R}")
    if lacking := [name for name in _NOT_IMPLEMENTED if name in arguments]:
        raise NotImplementedError(f"{lacking[0]}= is not implemented in boot()")
    wanted = ("data",) if sim == "parametric" else ("data", "index")
    try:
        signature(statistic).bind(*wanted, **arguments)
    except TypeError as error:
        raise TypeError(f"'statistic' must be a function of ({', '.join(wanted)}): {error}") from None
    except ValueError:
        pass  # a built-in function may have no signature


def _groups(strata: Any, n_rows: int) -> list[Ints]:
    if strata is None:
        return [np.arange(n_rows)]
    factor = coded(strata).without_unused()
    if len(factor.codes) != n_rows or factor.codes.min() < 0:
        raise ValueError(f"'strata' must give a group to each of the {n_rows} rows, with no NA")
    return factor.members()


def _indices(drawn: Array, stype: str, groups: list[Ints]) -> Iterator[Vector]:
    """What the statistic gets for each row of `drawn`."""
    sizes = stratum_sizes(groups) if stype == "w" else np.ones(sum(map(len, groups)))
    for block in row_blocks(len(drawn), 1 + CACHED_ROWS // len(sizes)):
        if stype == "i":
            yield from map(positions, np.add(drawn[block], 1.0, order="C"))
        else:
            yield from (vector(np.bincount(rows, minlength=len(sizes)) / sizes) for rows in drawn[block])


def _as_numbers(value: Any) -> Floats:
    if value is None or isinstance(value, Record):
        found = "nothing" if value is None else f"a {type(value).__name__}"
        raise TypeError(f"'statistic' must return numbers, such as coef(fit), but it returned {found}")
    return numbers(value, "the result of statistic").ravel("F")


def _replicates(results: Iterator[Any], R: int, width: int) -> Vector:
    t = np.empty((R, width))
    for place in progress(range(R), "Bootstrap"):
        if isinstance(result := next(results), float) and width == 1:
            t[place, 0] = result
        elif len(values := _as_numbers(result)) == width:
            t[place] = values
        else:
            raise ValueError(
                "number of items to replace is not a multiple of replacement length: 'statistic' gave "
                f"{width} values for the data but {len(values)} for resample {place + 1}, "
                "as when a resample lacks a level of a factor"
            )
    return vector(t)


@printout.register(Bootstrap)
def _bootstrap_lines(x: Bootstrap, /, digits: int | None = None) -> list[str]:
    title = _TITLES[x.sim]
    if len(x.groups) > 1 and x.sim != "parametric":
        title = "STRATIFIED " + title.removeprefix("ORDINARY NONPARAMETRIC ")
    rows, absent = {}, []
    for place, (original, column) in enumerate(zip(_as_numbers(x.t0), np.asarray(x.t).T, strict=True), 1):
        values = column[~np.isnan(column)].astype(np.longdouble)
        if len(values):
            centre = values.mean()
            spread = (
                np.sqrt(((values - centre) ** 2).sum() / (len(values) - 1)) if len(values) > 1 else np.nan
            )
            rows[f"t{place}*"] = [original, float(centre) - original, float(spread)]
        else:
            absent.append(f"WARNING: All values of t{place}* are NA")
    headings = ["original", " bias  ", " std. error"]
    table = printout(matrix_of(np.array([*rows.values()]), rows, headings), digits) if rows else []
    return ["", title, "", "", "Call:", *printout(x.call), "", "", "Bootstrap Statistics :", *table, *absent]
