"""Making factors and changing their levels."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import count, recycled
from rlike.core.conditions import listed
from rlike.core.dispatch import public
from rlike.tabular.arguments import MOST_LEVELS, checked_size, named_parts
from rlike.tabular.crossing import cell_codes, combined_labels, used_cells
from rlike.tabular.rows import as_frame
from rlike.values.atoms import NA, categorical_of, kind_of, levels_of, number, texts
from rlike.values.factors import Coded, Factor, coded
from rlike.values.series import names_of
from rlike.values.vectors import Vector

# pandas allows no missing category, so the level that `exclude=None` keeps is this text.
NA_LEVEL = "<NA>"


@public
def factor(
    x: Any = (), levels: Any = None, labels: Any = None, exclude: Any = NA, ordered: bool | None = None
) -> Factor:
    """Turn a vector into a factor.

    Parameters
    ----------
    x
        The values.
    levels
        The values to know, in order; any other becomes `NA`. By default those that occur, sorted.
    labels
        New names for the levels, where a repeated name merges levels; or one name, to be numbered.
    exclude
        Values that get no level. `None` makes `NA` a level.
    ordered : bool
        Whether the levels have an order. By default, whether those of `x` do.

    Examples
    --------
    >>> factor(c(0, 1, 1), labels=c("No", "Yes"))
    [1] No  Yes Yes
    Levels: No Yes
    """
    if isinstance(x, pd.DataFrame) and x.shape[1] > 1:
        raise TypeError("factor() takes a vector, not a data frame; give it one column at a time")
    result = coded(x)
    if exclude is None:
        result = with_missing_level(result)
    if levels is not None:
        result = result.with_levels(_distinct_levels(levels, keep_missing=exclude is None))
    elif categorical_of(x) is not None:
        result = result.without_unused()
    if exclude is not None and exclude is not NA:
        result = without_levels(result, exclude)
    if labels is not None:
        result = renamed(result, _one_label_each(labels, result.levels))
    return (result if ordered is None else result._replace(ordered=bool(ordered))).as_factor(names_of(x))


def with_missing_level(x: Coded, always: bool = False) -> Coded:
    """A last level for the missing values, if there are any."""
    gaps = x.codes < 0
    if NA_LEVEL in x.levels or not (always or gaps.any()):
        return x
    return Coded(np.where(gaps, np.intp(len(x.levels)), x.codes), (*x.levels, NA_LEVEL), x.ordered)


def without_levels(x: Coded, unwanted: Any) -> Coded:
    dropped = set(texts(unwanted).tolist())
    return x.with_levels([level for level in x.levels if level not in dropped])


def renamed(x: Coded, labels: Sequence[Any]) -> Coded:
    """The factor with a new label for each level. Levels with the same label merge."""
    places = {name: i for i, name in enumerate(dict.fromkeys(n for n in labels if isinstance(n, str)))}
    if len(places) == len(labels):
        return Coded(x.codes, tuple(labels), x.ordered)
    new_codes = np.array([*(places.get(name, -1) for name in labels), -1])
    return Coded(new_codes[x.codes], tuple(places), x.ordered)


def _distinct_levels(levels: Any, keep_missing: bool) -> list[str]:
    labels = [x if x == x else NA_LEVEL for x in texts(levels).tolist() if keep_missing or x == x]
    if len(set(labels)) < len(labels):
        place = int(np.argmax(pd.Index(labels).duplicated()))
        raise ValueError(f"factor level [{place + 1}] is duplicated: '{labels[place]}'; give each level once")
    return labels


def _one_label_each(labels: Any, levels: tuple[str, ...]) -> list[Any]:
    names = texts(labels).tolist()
    if len(names) == len(levels):
        return names
    if len(names) == 1:
        return [f"{names[0]}{i + 1}" for i in range(len(levels))]
    raise ValueError(
        f"invalid 'labels'; length {len(names)} should be 1 or {len(levels)}: the levels are {listed(levels)}"
    )


@public
def as_factor(x: Any) -> Factor:
    """Turn the vector `x` into a factor. A factor keeps its levels, used or not.

    Examples
    --------
    >>> as_factor(c(10, 2, 10))
    [1] 10 2  10
    Levels: 2 10
    """
    return factor(x) if categorical_of(x) is None else _copy_of(coded(x), x)


def _copy_of(result: Coded, source: Any) -> Factor:
    return result._replace(codes=result.codes.copy()).as_factor(names_of(source))


@public
def is_factor(x: Any) -> bool:
    """Whether `x` is a factor.

    Examples
    --------
    >>> is_factor(gl(2, 2))
    True
    """
    return categorical_of(x) is not None


@public
def ordered(x: Any = (), levels: Any = None, labels: Any = None, exclude: Any = NA) -> Factor:
    """A factor whose levels have an order.

    Parameters
    ----------
    x, levels, labels, exclude
        As in `factor`.

    Examples
    --------
    >>> ordered(c("hi", "lo"), levels=c("lo", "hi"))
    [1] hi lo
    Levels: lo < hi
    """
    return factor(x, levels, labels, exclude, ordered=True)


@public
def levels(x: Any) -> Any:
    """The levels of the factor `x` as text; None for any other value.

    Examples
    --------
    >>> levels(factor(c("b", "a")))
    [1] "a" "b"
    """
    found = categorical_of(x)
    return None if found is None else np.array(levels_of(found), object).view(Vector)


@public
def nlevels(x: Any) -> int:
    """How many levels the factor `x` has; 0 for any other value.

    Examples
    --------
    >>> nlevels(gl(3, 2))
    3
    """
    found = categorical_of(x)
    return 0 if found is None else len(found.categories)


@public
def relevel(x: Any, ref: Any) -> Factor:
    """Put one level first, where models take it as the reference.

    Parameters
    ----------
    x
        An unordered factor.
    ref : str or int
        The level, or its position from 1.

    Examples
    --------
    >>> relevel(factor(c("a", "b", "c")), ref="c")
    [1] a b c
    Levels: c a b
    """
    if categorical_of(x) is None:
        raise TypeError("'relevel' only for (unordered) factors; write relevel(factor(x), ref)")
    old = coded(x)
    if old.ordered:
        raise TypeError("'relevel' only for unordered factors; factor(x, ordered=False) drops the order")
    if kind_of(ref) in ("character", "factor"):
        if len(given := texts(ref)) != 1:
            raise ValueError("'ref' must be of length one; factor(x, levels=...) sets the whole order")
        if (first := given[0]) not in old.levels:
            raise ValueError(f"'ref' must be an existing level: '{first}' is not among {listed(old.levels)}")
    elif 1 <= (place := number(ref, "ref")) <= len(old.levels):
        first = old.levels[int(place) - 1]
    else:
        raise ValueError(
            f'ref = {place:g} must be in 1L:{len(old.levels)}; a level is given as text: ref="{place:g}"'
        )
    return _copy_of(old.with_levels([first, *(level for level in old.levels if level != first)]), x)


@public
def droplevels(x: Any) -> Any:
    """Drop the levels that do not occur, from the factor `x` or from each factor of a data frame.

    Examples
    --------
    >>> droplevels(factor(c("a", "b"), levels=c("a", "b", "c")))
    [1] a b
    Levels: a b
    """
    if categorical_of(x) is not None:
        return factor(x)
    if not isinstance(x, pd.DataFrame):
        raise TypeError("no applicable method for 'droplevels': it takes a factor or a data frame")
    result = as_frame(x).copy(deep=False)
    for place, (_, values) in enumerate(x.items()):
        if categorical_of(values) is not None:
            result.isetitem(place, factor(values))
    return result


@public
def gl(n: int, k: int, length: int | None = None, labels: Any = None, ordered: bool = False) -> Factor:
    """A factor with a regular pattern.

    Parameters
    ----------
    n, k : int
        The number of levels, and how often each is repeated in a run.
    length : int
        The length of the result; by default `n * k`.
    labels, ordered
        As in `factor`.

    Examples
    --------
    >>> gl(2, 2, 6, labels=c("ctl", "trt"))
    [1] ctl ctl trt trt ctl ctl
    Levels: ctl trt
    """
    n, k = count(n, "n"), count(k, "k")
    if n < 1 or k < 1:
        raise ValueError(f"'n' and 'k' must be at least 1, but they are {n} and {k}")
    checked_size([n], "levels", MOST_LEVELS)
    size = checked_size([n, k] if length is None else [count(length, "length")])
    names = texts(range(1, n + 1) if labels is None else labels).tolist()
    if len(names) < n:
        raise ValueError(f"malformed factor: {n} levels need {n} labels, not {len(names)}")
    run = np.arange(min(n, size // k + 1), dtype=np.min_scalar_type(-n - 1)).repeat(min(k, size))
    codes = recycled(run, size)
    return renamed(Coded(codes, tuple(names), bool(ordered)), names).as_factor()


@public
def interaction(*factors: Any, drop: bool = False, sep: str = ".", lex_order: bool = False) -> Factor:
    """A factor with a level for each combination of levels.

    Parameters
    ----------
    *factors
        Vectors of one length, or one list or data frame of them.
    drop : bool
        Leave out the combinations that do not occur.
    sep : str
        What joins the labels.
    lex_order : bool
        Let the last factor vary fastest, not the first.

    Examples
    --------
    >>> interaction(c("a", "b"), c(1, 2))
    [1] a.1 b.2
    Levels: a.1 b.1 a.2 b.2
    """
    if not factors:
        raise TypeError("No factors specified")
    variables = [value for _, value in named_parts(factors[0])] if len(factors) == 1 else factors
    return crossed([coded(x) for x in variables], drop, sep, lex_order).as_factor()


def crossed(parts: list[Coded], drop: bool, sep: str, lex_order: bool = False) -> Coded:
    """One factor for the combinations of several."""
    if len(parts) == 1 and not drop:
        return Coded(parts[0].codes, parts[0].levels)
    step = -1 if lex_order else 1
    shape = [len(part.levels) for part in parts[::step]]
    codes = cell_codes(parts[::step])
    if drop:
        cells, codes = used_cells(codes, math.prod(shape))
    else:
        cells = np.arange(checked_size(shape, "levels", MOST_LEVELS))
    places = np.unravel_index(cells, shape, order="F")[::step] if len(cells) else [cells] * len(parts)
    labels = combined_labels(parts, places, sep)
    return renamed(Coded(codes, tuple(labels)), labels)
