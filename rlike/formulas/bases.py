"""`poly`, `bs` and `ns`: bases that are learned from data and can then be evaluated on new data."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from rlike.base.quantiles import quantiles_of
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.types import Floats
from rlike.formulas.variables import Variable
from rlike.numerics.bases import Polynomials, Spline
from rlike.values.atoms import number, numbers
from rlike.values.attributes import with_attributes
from rlike.values.lists import RList
from rlike.values.vectors import vector

MAX_BASIS = 1000


@public
def poly(x: Any, *others: Any, degree: int = 1, raw: bool = False) -> Any:
    """Polynomials in `x` from degree 1 up, orthogonal on its values. A formula keeps them for new data.

    Parameters
    ----------
    x, *others
        One vector and the degree, or several vectors.
    degree : int
        The highest degree.
    raw : bool
        Give the plain powers.

    Examples
    --------
    >>> head(poly(c(1, 2, 3), 2, raw=True))
         1 2
    [1,] 1 1
    [2,] 2 4
    [3,] 3 9
    """
    basis = learn_poly(x, *others, degree=degree, raw=raw)
    return with_attributes(basis(x, *others).as_r(), basis.attributes())


@public
def bs(
    x: Any,
    df: Any = None,
    knots: Any = None,
    degree: int = 3,
    intercept: bool = False,
    Boundary_knots: Any = None,
) -> Any:
    """A B-spline basis. In a formula it keeps its knots for new data.

    Parameters
    ----------
    x
        The numbers.
    df, knots
        The number of columns, which puts the inner knots at quantiles; or the inner knots.
    degree : int
        That of the pieces.
    intercept : bool
        Keep the first column.
    Boundary_knots
        By default the range of `x`.

    Examples
    --------
    >>> head(bs(c(0, 1, 2), degree=2))
           1    2
    [1,] 0.0 0.00
    [2,] 0.5 0.25
    [3,] 0.0 1.00
    """
    return learn_bs(x, df, knots, degree, intercept, Boundary_knots).shown(x)


@public
def ns(x: Any, df: Any = None, knots: Any = None, intercept: bool = False, Boundary_knots: Any = None) -> Any:
    """A basis of natural cubic splines, which are linear beyond the boundary knots.

    Parameters
    ----------
    x, df, knots, intercept, Boundary_knots
        As in `bs`.

    Examples
    --------
    >>> dim(ns(seq(1, 10), df=3))
    [1] 10  3
    """
    return learn_ns(x, df, knots, intercept, Boundary_knots).shown(x)


@dataclass(frozen=True)
class PolynomialBasis:
    bases: tuple[Callable[[Floats], Floats], ...]  # one for each variable
    degree: int
    takes_degree: bool  # as its second argument

    def attributes(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        if isinstance(basis := self.bases[0], Polynomials) and len(self.bases) == 1:
            norm2 = np.cumprod(np.square([1, *basis.norms]))
            found["coefs"] = RList(
                {"alpha": vector(np.add(basis.shifts, basis.centre)), "norm2": vector(norm2)}
            )
        return found | {"degree": vector(range(1, self.degree + 1)), "class": vector(["poly", "matrix"])}

    def __call__(self, *vectors: Any) -> Variable:
        columns = _columns(vectors[:1] if self.takes_degree else vectors)
        powers = [basis(x) for basis, x in zip(self.bases, columns, strict=True)]
        if len(powers) == 1:
            return _basis(powers[0])
        mixes = [x[::-1] for x in itertools.product(range(self.degree + 1), repeat=len(powers))]
        mixes = [mix for mix in mixes if 0 < sum(mix) <= self.degree]
        products = [
            np.prod([x[:, k - 1] for x, k in zip(powers, mix, strict=True) if k], axis=0) for mix in mixes
        ]
        return Variable(np.array(products).T, column_names=tuple(".".join(map(str, mix)) for mix in mixes))


def learn_poly(x: Any, *others: Any, degree: Any = 1, raw: bool = False) -> PolynomialBasis:
    has_degree = len(others) == 1 and np.size(others[0]) == 1
    degree = _count(others[0] if has_degree else degree, "degree")
    vectors = _columns((x,) if has_degree else (x, *others))
    if len(vectors) > 1 and (degree + 1) ** len(vectors) > 100 * MAX_BASIS:
        raise ValueError(f"a polynomial of degree {degree} in {len(vectors)} variables has too many terms")
    bases = [partial(_powers, degree=degree) if raw else _orthogonal(one, degree) for one in vectors]
    return PolynomialBasis(tuple(bases), degree, has_degree)


def _columns(vectors: tuple[Any, ...]) -> list[Floats]:
    return [column for x in vectors for column in np.atleast_2d(numbers(x).T)]


def _powers(x: Floats, degree: int) -> Floats:
    return (x ** np.arange(1.0, degree + 1)[:, None]).T


def _orthogonal(x: Floats, degree: int) -> Polynomials:
    if not np.isfinite(x).all():
        raise ValueError("missing values are not allowed in 'poly'; drop those rows first, or use raw=TRUE")
    if len(np.unique(x[: 50 * degree])) <= degree and (distinct := len(np.unique(x))) <= degree:
        raise ValueError(f"'degree' must be less than number of unique points, which is {distinct}")
    return Polynomials.orthogonal_on(x, degree)


@dataclass(frozen=True)
class SplineBasis:
    spline: Spline

    def __call__(self, x: Any) -> Variable:
        values, (low, high) = numbers(x).ravel(), self.spline.boundary
        if not self.spline.is_natural and ((values < low) | (values > high)).any():
            warn("some 'x' values beyond boundary knots may cause ill-conditioned bases")
        return _basis(self.spline(values))

    def shown(self, x: Any) -> Any:
        spline = self.spline
        attributes = {
            "degree": spline.degree,
            "knots": vector(np.array(spline.inner_knots)),
            "Boundary.knots": vector(spline.boundary),
            "intercept": spline.has_intercept,
            "class": vector(["ns" if spline.is_natural else "bs", "basis", "matrix"]),
        }
        return with_attributes(self(x).as_r(), attributes)


def learn_bs(
    x: Any,
    df: Any = None,
    knots: Any = None,
    degree: Any = 3,
    intercept: bool = False,
    Boundary_knots: Any = None,
) -> SplineBasis:
    return _spline(x, df, knots, _count(degree, "degree"), bool(intercept), Boundary_knots, is_natural=False)


def learn_ns(
    x: Any, df: Any = None, knots: Any = None, intercept: bool = False, Boundary_knots: Any = None
) -> SplineBasis:
    return _spline(x, df, knots, 3, bool(intercept), Boundary_knots, is_natural=True)


def _spline(
    x: Any, df: Any, knots: Any, degree: int, intercept: bool, ends: Any, is_natural: bool
) -> SplineBasis:
    values = numbers(x).ravel()
    values = values[~np.isnan(values)]
    span = values if ends is None else numbers(ends, "Boundary.knots")
    low, high = float(span.min(initial=np.inf)), float(span.max(initial=-np.inf))
    if not 0 < high - low < np.inf:
        raise ValueError("a spline needs at least two different values, all finite, for its boundary knots")
    inner = np.empty(0) if knots is None else np.sort(numbers(knots, "knots").ravel())
    if not np.isfinite(inner).all():
        raise ValueError("non-finite knots")
    if knots is None and df is not None:
        least = (1 if is_natural else degree) + intercept
        if (count := _count(df, "df") - least) < 0:
            warn(f"'df' was too small; have used {least}")
        inside = values[(values >= low) & (values <= high)]
        inner = quantiles_of(inside, np.linspace(0, 1, max(count, 0) + 2)[1:-1])
        inner = _off_the_ends(inner, low, high, is_natural)
    return SplineBasis(Spline(tuple(inner.tolist()), (low, high), degree, intercept, is_natural))


def _off_the_ends(knots: Floats, low: float, high: float, is_natural: bool) -> Floats:
    """Move a knot that ties with a boundary an eighth of the way to the next."""
    moved = knots.copy()
    for end, side in ((low, "left"), (high, "right")):
        if (tied := moved == end).any():
            if tied.all():
                problem = f"all interior knots match {side} boundary knot"
                if is_natural:
                    raise ValueError(f"{problem}; give the knots yourself, with knots=")
                warn(problem)
                return moved
            gaps = moved[~tied] - end
            moved[tied] += gaps[np.abs(gaps).argmin()] / 8
    if (moved != knots).any():
        warn("shoving 'interior' knots matching boundary knots to inside")
    return moved


def _count(given: Any, name: str) -> int:
    if not 1 <= (count := number(given, name)) <= MAX_BASIS:
        raise ValueError(f"'{name}' must be at least 1 and at most {MAX_BASIS:,}, but it is {count:g}")
    return int(count)


def _basis(columns: Floats) -> Variable:
    return Variable(columns, column_names=tuple(map(str, range(1, columns.shape[1] + 1))))
