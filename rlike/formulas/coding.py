"""Contrasts: how the levels of a factor become columns."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from rlike.core.conditions import listed
from rlike.core.dispatch import public
from rlike.core.settings import settings
from rlike.core.types import Floats
from rlike.formulas.variables import to_variable
from rlike.numerics.bases import Polynomials
from rlike.values.atoms import kind_of, number, numbers, texts
from rlike.values.factors import Coded
from rlike.values.frames import dimnames_of, matrix_of

MAX_COLUMNS = 5000
_MOST_POLYNOMIAL_LEVELS = 95

Levels = tuple[str, ...]


class Coding(NamedTuple):
    """A row for each level. `names` end the names of the columns, which are otherwise numbered."""

    matrix: Floats
    names: tuple[str, ...] | None = None

    @property
    def suffixes(self) -> tuple[str, ...]:
        return self.names or tuple(map(str, range(1, self.matrix.shape[1] + 1)))


def dummies(levels: Levels) -> Coding:
    return Coding(np.eye(len(levels)), levels)


def _treatment(levels: Levels, base: int = 1) -> Coding:
    if not 1 <= base <= len(levels):
        raise ValueError(f"baseline group number out of range: {base} of {len(levels)} levels")
    matrix = np.eye(len(levels), len(levels) - 1, -1)
    if base > 1:
        matrix[:base] = np.roll(matrix[:base], -1, axis=0)
    return Coding(matrix, levels[: base - 1] + levels[base:])


def _sas(levels: Levels) -> Coding:
    return _treatment(levels, len(levels))


def _sum(levels: Levels) -> Coding:
    matrix = _sas(levels).matrix
    matrix[-1] = -1
    return Coding(matrix)


def _helmert(levels: Levels) -> Coding:
    row, column = np.ogrid[: len(levels), 1 : len(levels)]
    return Coding(np.where(row < column, -1.0, np.where(row == column, column, 0)))


def _polynomial(levels: Levels, scores: Floats | None = None) -> Coding:
    if len(levels) > _MOST_POLYNOMIAL_LEVELS:
        raise ValueError(
            "orthogonal polynomials cannot be represented accurately enough for "
            f"{len(levels) - 1} degrees of freedom; use an unordered factor"
        )
    scores = np.arange(1.0, len(levels) + 1) if scores is None else scores
    names = (".L", ".Q", ".C", *(f"^{degree}" for degree in range(4, len(levels))))
    return Coding(Polynomials.orthogonal_on(scores, len(levels) - 1)(scores), names[: len(levels) - 1])


_CODINGS: dict[str, Callable[[Levels], Coding]] = {
    "contr.treatment": _treatment,
    "contr.sum": _sum,
    "contr.helmert": _helmert,
    "contr.poly": _polynomial,
    "contr.SAS": _sas,
}


def default_contrast(factor: Coded) -> str:
    return settings.contrasts[factor.ordered]


def coding_of(levels: Levels, contrast: Any, label: str) -> Coding:
    """The coding that a name, a function or a matrix stands for."""
    if isinstance(contrast, str):
        if (known := _CODINGS.get(contrast.replace("_", "."))) is None:
            raise ValueError(f"unknown contrast '{contrast}' for {label}; use one of {listed(_CODINGS)}")
        return known(levels)
    given = contrast(np.array(levels, object)) if callable(contrast) else contrast
    matrix, names = numbers(given, "contrasts").copy(), dimnames_of(given)[1]
    if len(matrix) != len(levels):
        raise ValueError(
            f"wrong number of contrast matrix rows: {label} has {len(levels)} levels, not {len(matrix)}"
        )
    if not np.isfinite(matrix).all():
        raise ValueError(f"the contrasts of {label} have missing or infinite values")
    kept = len(levels) - 1
    return Coding(
        matrix.reshape(len(levels), -1)[:, :kept], None if names is None else tuple(map(str, names[:kept]))
    )


def _levels(n: Any) -> Levels:
    is_count = np.size(n) == 1 and kind_of(n) in ("double", "integer")
    count = number(n, "n") if is_count else np.size(n)
    if not 2 <= count <= MAX_COLUMNS:
        raise ValueError(
            f"contrasts not defined for {count - 1:g} degrees of freedom; give 2 to {MAX_COLUMNS:,} levels"
        )
    return tuple(map(str, range(1, int(count) + 1))) if is_count else tuple(texts(n).tolist())


def _shown(make: Callable[[Levels], Coding], n: Any, contrasts: bool) -> Any:
    levels = _levels(n)
    coding = make(levels) if contrasts else dummies(levels)
    return matrix_of(coding.matrix, levels, coding.names)


@public
def contr_treatment(n: Any, base: int = 1, contrasts: bool = True) -> Any:
    """Contrasts of each level with a reference: the default for unordered factors.

    Parameters
    ----------
    n
        The number of levels, or the levels.
    base : int
        The position of the reference, from 1.
    contrasts : bool
        False gives one column for every level.

    Examples
    --------
    >>> contr_treatment(2)
      2
    1 0
    2 1
    """
    return _shown(partial(_treatment, base=int(number(base, "base"))), n, contrasts)


@public
def contr_SAS(n: Any, contrasts: bool = True) -> Any:
    """Contrasts of each level with the last.

    Parameters
    ----------
    n
        The number of levels, or the levels.
    contrasts : bool
        False gives one column for every level.

    Examples
    --------
    >>> contr_SAS(2)
      1
    1 1
    2 0
    """
    return _shown(_sas, n, contrasts)


@public
def contr_sum(n: Any, contrasts: bool = True) -> Any:
    """Contrasts under which the effects sum to zero.

    Parameters
    ----------
    n
        The number of levels, or the levels.
    contrasts : bool
        False gives one column for every level.

    Examples
    --------
    >>> contr_sum(2)
      [,1]
    1    1
    2   -1
    """
    return _shown(_sum, n, contrasts)


@public
def contr_helmert(n: Any, contrasts: bool = True) -> Any:
    """Contrasts of each level with the mean of those before it.

    Parameters
    ----------
    n
        The number of levels, or the levels.
    contrasts : bool
        False gives one column for every level.

    Examples
    --------
    >>> contr_helmert(2)
      [,1]
    1   -1
    2    1
    """
    return _shown(_helmert, n, contrasts)


@public
def contr_poly(n: Any, scores: Any = None) -> Any:
    """Orthogonal polynomial contrasts: the default for ordered factors.

    Parameters
    ----------
    n
        The number of levels, or the levels.
    scores
        Where the levels lie; by default evenly spaced.

    Examples
    --------
    >>> contr_poly(2)
                 .L
    [1,] -0.7071068
    [2,]  0.7071068
    """
    levels = _levels(n)
    places = None if scores is None else numbers(scores, "scores")
    if places is not None and not len(np.unique(places)) == len(places) == len(levels):
        raise ValueError(f"'scores' must all be different numbers, one for each of the {len(levels)} levels")
    coding = _polynomial(levels, places)
    return matrix_of(coding.matrix, None, coding.names)


@public
def contrasts(x: Any) -> Any:
    """The coding that a model gives the factor `x` by default. Change it with `contrasts=` or `options`.

    Examples
    --------
    >>> contrasts(factor(c("no", "yes")))
        yes
    no    0
    yes   1
    """
    factor = to_variable(x, "x").values
    if not isinstance(factor, Coded):
        raise TypeError("contrasts apply only to factors; factor(x) makes one")
    require_codable(factor.levels, "x")
    coding = coding_of(factor.levels, default_contrast(factor), "x")
    name = default_contrast(factor)
    return matrix_of(coding.matrix, None if name == "contr.poly" else factor.levels, coding.names)


def require_codable(levels: Levels, label: str) -> None:
    if len(levels) < 2:
        has = f"only the level {levels[0]}" if levels else "no level"
        raise ValueError(
            f"contrasts can be applied only to factors with 2 or more levels: {label} has {has} in "
            "the rows used"
        )
    if len(levels) > MAX_COLUMNS:
        raise ValueError(
            f"{label} has {len(levels):,} levels, and a design may have at most {MAX_COLUMNS:,} columns; "
            "leave out a column of IDs, and convert numbers that were read as text with as_numeric()"
        )


def reference_coding(reference: Any) -> Callable[[Any], Any]:
    """patsy's `Treatment(reference)`, which takes a level or its position from 0."""
    return partial(_against, texts(reference)[0])


def _against(reference: str, levels: Any) -> Any:
    known = list(levels)
    if reference not in known and not reference.isdigit():
        raise ValueError(f"'{reference}' must be an existing level; the levels are {listed(known)}")
    return contr_treatment(levels, 1 + (known.index(reference) if reference in known else int(reference)))


CONTRAST_WORDS: dict[str, Callable[..., Any]] = {
    word: function
    for function in (contr_treatment, contr_SAS, contr_sum, contr_helmert, contr_poly)
    for short in [function.__name__.removeprefix("contr_")]
    for word in (short, short.title(), f"contr.{short}", f"contr_{short}")
}
