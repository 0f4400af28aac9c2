"""Variances, covariances and correlations, and standardised columns."""

import math
from typing import Any

import numpy as np

from rlike.base.arguments import BLOCK, has_gaps, is_data_frame, numeric_values, row_names_of, sample_of
from rlike.base.kendall import kendall_moments
from rlike.base.ordering import ranks_of
from rlike.base.selection import holding
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.types import Flags, Floats
from rlike.values.atoms import NA, categorical_of, numbers
from rlike.values.attributes import with_attributes
from rlike.values.frames import dimnames_of, matrix_of
from rlike.values.series import names_of
from rlike.values.shapes import like

_USES = ("everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs")
_METHODS = ("pearson", "kendall", "spearman")


def _columns(x: Any, name: str) -> Floats:
    """Numbers with one column for each variable."""
    values = (
        numeric_values(x, f"'{name}' must be numeric or complex, but these columns are not")
        if is_data_frame(x)
        else numbers(x, name)
    )
    return values[:, None] if values.ndim == 1 else values


def _centres(columns: Floats) -> Floats:
    """The `_centre` of each column."""
    means = np.einsum("ij->j", columns) / len(columns)
    for j in (abs(means - columns[0]) <= 1e-9 * abs(means)).nonzero()[0] if len(columns) else ():
        means[j] = _centre(columns[:, j])
    return means


def _centre(values: Floats) -> float:
    """The mean of a column. A constant one gets its own value, so that its variance is exactly zero."""
    centre, first = float(np.add.reduce(values)) / len(values), values.item(0)
    return first + (values - first).mean() if abs(centre - first) <= 1e-9 * abs(centre) else centre


def _pair_moments(x: Floats, y: Floats) -> tuple[Any, Any, Any]:
    """The centred cross-product of two columns, and the sum of squares of each."""
    centre_x = _centre(x)
    centre_y = centre_x if y is x else _centre(y)
    product = squares_x = squares_y = 0.0
    for start in range(0, len(x), BLOCK):
        left = x[start : start + BLOCK] - centre_x
        squares_x += left.dot(left)
        if y is not x:
            right = y[start : start + BLOCK] - centre_y
            product += left.dot(right)
            squares_y += right.dot(right)
    return (squares_x,) * 3 if y is x else (product, squares_x, squares_y)


def _moments(a: Floats, b: Floats) -> tuple[Floats, Floats, Floats]:
    """The centred cross-products of two sets of columns, and the sums of squares of each."""
    centre_a = _centres(a)
    centre_b = centre_a if b is a else _centres(b)
    products = np.zeros((a.shape[1], b.shape[1]))
    squares_a = np.zeros(a.shape[1])
    squares_b = np.zeros(b.shape[1])
    rows = max(4 * BLOCK // max(a.shape[1], 1), 1024)
    for start in range(0, len(a), rows):
        left = a[start : start + rows] - centre_a
        right = left if b is a else b[start : start + rows] - centre_b
        products += left.T @ right
        if b is not a:
            squares_a += np.einsum("ij,ij->j", left, left)
            squares_b += np.einsum("ij,ij->j", right, right)
    if b is a:
        return products, products.diagonal(), products.diagonal()
    return products, squares_a, squares_b


def _ranked(columns: Floats) -> Floats:
    ranks = np.array([ranks_of(column) for column in np.ascontiguousarray(columns.T)]).T
    return np.where(np.isnan(columns), NA, ranks) if has_gaps(columns) else ranks


def _association(a: Floats, b: Floats, method: str, standardise: bool) -> tuple[Any, bool]:
    """Covariances or correlations, and whether one met a constant column. One pair may give a bare number."""
    if len(a) < 2:
        return np.full((a.shape[1], b.shape[1]), NA), False
    if method == "spearman":
        a, b = (_ranked(a),) * 2 if b is a else (_ranked(a), _ranked(b))
    if method != "kendall" and a.shape[1] == b.shape[1] == 1 and b is not a:
        products, squares_a, squares_b = _pair_moments(a[:, 0], b[:, 0])
    else:
        products, squares_a, squares_b = (kendall_moments if method == "kendall" else _moments)(a, b)
        squares_a = squares_a[:, None]
    if standardise:
        return _correlations(products, squares_a, squares_b, b is a)
    return products / (1 if method == "kendall" else len(a) - 1), False


def _correlations(products: Any, squares_a: Any, squares_b: Any, is_square: bool) -> tuple[Any, bool]:
    spreads = np.sqrt(squares_a) * np.sqrt(squares_b)
    correlations = np.minimum(np.maximum(products / spreads, -1.0), 1.0)
    if is_square:
        np.fill_diagonal(correlations, 1)
    return correlations, bool(np.count_nonzero(squares_a == 0) or np.count_nonzero(squares_b == 0))


def _pairwise(a: Floats, b: Floats, method: str, standardise: bool) -> tuple[Floats, bool]:
    """As `_association`, from the rows that each pair of columns has in full."""
    is_many = method == "pearson" and a.shape[1] * b.shape[1] > 1
    result = _pairwise_at_once(a, b, standardise) if is_many else np.full((a.shape[1], b.shape[1]), NA)
    any_constant = False
    for j, k in np.argwhere(np.isnan(result)).tolist():
        if b is a and k < j:
            result[j, k] = result[k, j]
            continue
        x, y = a[:, j], b[:, k]
        rows = (x == x) & (y == y)
        value, is_constant = _association(
            x.compress(rows)[:, None], y.compress(rows)[:, None], method, standardise
        )
        result[j, k], any_constant = value.item(), any_constant or is_constant
    return result, any_constant


def _pairwise_at_once(a: Floats, b: Floats, standardise: bool) -> Floats:
    """From sums about one centre for each column. A pair is `NA` if its own centre is too far from that."""

    def powers(columns: Floats, centres: Floats) -> Floats:
        """The deviations to the powers of 0, 1 and 2, with zeros in the gaps."""
        deviations = columns - centres
        gaps = np.isnan(columns)
        deviations[gaps] = 0
        return np.hstack([~gaps, deviations, deviations**2])

    centres_a = _rough_centres(a)
    centres_b = centres_a if b is a else _rough_centres(b)
    sums = np.zeros((3 * a.shape[1], 3 * b.shape[1]))
    for start in range(0, len(a), 1024):
        left = powers(a[start : start + 1024], centres_a)
        sums += left.T @ (left if b is a else powers(b[start : start + 1024], centres_b))
    sums = sums.reshape(3, a.shape[1], 3, b.shape[1]).swapaxes(1, 2)
    counts = sums[0, 0]
    products = sums[1, 1] - sums[1, 0] * sums[0, 1] / counts
    squares_a, squares_b = sums[2, 0] - sums[1, 0] ** 2 / counts, sums[0, 2] - sums[0, 1] ** 2 / counts
    result = (
        _correlations(products, squares_a, squares_b, b is a)[0] if standardise else products / (counts - 1)
    )
    return np.where((2 * squares_a > sums[2, 0]) & (2 * squares_b > sums[0, 2]), result, NA)


def _rough_centres(columns: Floats) -> Floats:
    """The mean of what is known in some of the rows."""
    some = columns[:: len(columns) // 1000 + 1]
    known = some == some
    return some.sum(axis=0, where=known) / np.maximum(known.sum(axis=0), 1)


def _between(x: Any, y: Any, use: str, method: str, standardise: bool) -> Any:
    use, method = match_choice(use, _USES, "use"), match_choice(method, _METHODS, "method")
    a = _columns(x, "x")
    b = a if y is None else _columns(y, "y")
    if len(a) != len(b):
        raise ValueError(f"incompatible dimensions: 'x' has {len(a)} values or rows, and 'y' has {len(b)}")
    compute = _association
    if use != "everything" and (has_gaps(a) or has_gaps(b)):
        if use == "all.obs":
            raise ValueError('missing observations in cov/cor; use="complete.obs" leaves them out')
        if use == "pairwise.complete.obs":
            compute = _pairwise
        else:
            rows = _is_complete(a) if b is a else _is_complete(a) & _is_complete(b)
            if use == "complete.obs" and not rows.any():
                raise ValueError("no complete element pairs")
            a, b = (_rows_of(a, rows),) * 2 if b is a else (_rows_of(a, rows), _rows_of(b, rows))
    result, any_constant = compute(a, b, method, standardise)
    if any_constant:
        warn("the standard deviation is zero")
    y = x if y is None else y
    if not (_is_matrix(x) or _is_matrix(y)):
        return result.item()
    return matrix_of(np.atleast_2d(result), dimnames_of(x)[1], dimnames_of(y)[1])


def _is_complete(columns: Floats) -> Flags:
    return (columns == columns).all(axis=1)


def _rows_of(columns: Floats, kept: Flags) -> Floats:
    # NumPy would first copy an array that is not laid out row by row.
    return columns.T.compress(kept, 1).T if columns.flags.f_contiguous else columns.compress(kept, 0)


def _is_matrix(x: Any) -> bool:
    return getattr(x, "ndim", 1) == 2


def _variance(values: Floats) -> float:
    return float(_pair_moments(values, values)[0]) / (len(values) - 1) if len(values) > 1 else NA


def _refuse_factor(x: Any) -> None:
    if categorical_of(x) is not None:
        raise TypeError("Calling var(x) on a factor x is defunct; table() counts its levels")


@public
def var(x: Any, y: Any = None, na_rm: bool = False, use: str | None = None) -> Any:
    """The variance of a vector, with n - 1 below the line; or the covariances of columns.

    Parameters
    ----------
    x, y
        Vectors, matrices or data frames of numbers.
    na_rm : bool
        Whether to leave out missing values; otherwise one makes the result `NA`.
    use : str
        As in `cor`.

    Examples
    --------
    >>> var(c(1, 2, 6))
    7.0
    """
    _refuse_factor(x)
    if y is None and use is None and not _is_matrix(x):
        return _variance(sample_of(x, na_rm))
    return _between(x, y, use or ("na.or.complete" if na_rm else "everything"), "pearson", False)


@public
def sd(x: Any, na_rm: bool = False) -> float:
    """The standard deviation, with n - 1 below the line.

    Parameters
    ----------
    x
        A vector of numbers.
    na_rm : bool
        Whether to leave out missing values; otherwise one makes the result `NA`.

    Examples
    --------
    >>> sd(c(1, 3, 5))
    2.0
    """
    if is_data_frame(x):
        raise TypeError(
            "'list' object cannot be coerced to type 'double'; sapply(frame, sd) does each column"
        )
    _refuse_factor(x)
    return math.sqrt(_variance(sample_of(x, na_rm)))


@public
def cov(x: Any, y: Any = None, use: str = "everything", method: str = "pearson") -> Any:
    """The covariance of two vectors, or of each pair of columns.

    Parameters
    ----------
    x, y, use, method
        As in `cor`.

    Examples
    --------
    >>> cov(c(1, 2, 3), c(2, 4, 9))
    3.5
    """
    _require_pair(x, y)
    return _between(x, y, use, method, False)


@public
def cor(x: Any, y: Any = None, use: str = "everything", method: str = "pearson") -> Any:
    """The correlation of two vectors, or of each pair of columns.

    Parameters
    ----------
    x, y
        Vectors, matrices or data frames of numbers. Without `y`, the columns of `x` are paired.
    use : {"everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs"}
        What to do with missing values. By default they make a correlation `NA`.
    method : {"pearson", "kendall", "spearman"}
        The coefficient.

    Examples
    --------
    >>> print_(cor(c(1, 2, 3), c(2, 4, 9)))
    [1] 0.9707253
    """
    _require_pair(x, y)
    return _between(x, y, use, method, True)


def _require_pair(x: Any, y: Any) -> None:
    if y is None and not _is_matrix(x):
        raise TypeError("supply both 'x' and 'y' or a matrix-like 'x'")


@public
def cov2cor(V: Any) -> Any:
    """The correlations that a matrix of covariances implies.

    Parameters
    ----------
    V
        A square matrix, such as `vcov(fit)`.

    Examples
    --------
    >>> cov2cor(c(4, 1, 1, 1).reshape(2, 2))
         [,1] [,2]
    [1,]  1.0  0.5
    [2,]  0.5  1.0
    """
    values = numbers(V, "V")
    if values.ndim != 2 or len(values) != values.shape[1]:
        raise ValueError("'V' is not a square numeric matrix")
    spread = np.sqrt(values.diagonal())
    correlations = values / np.outer(spread, spread)
    np.fill_diagonal(correlations, 1)
    return like(V, correlations)


def standardised(
    values: Floats, center: Any = True, scale: Any = True
) -> tuple[Floats, Floats | None, Floats | None]:
    """Bare columns centred and scaled, with the centres and scales used; None for a step left out.

    Passing those back as `center` and `scale` treats new data in the same way.
    """
    columns = values[:, None] if values.ndim == 1 else values
    gaps = np.isnan(columns)
    known = len(columns) - gaps.sum(axis=0) if (any_gap := gaps.any()) else len(columns)
    if center is True:
        center = np.nansum(columns, axis=0) / known if any_gap else _centres(columns)
    centres = _per_column(center, "center", columns.shape[1])
    result = columns.copy() if centres is None else columns - centres
    if scale is True:
        filled = np.where(gaps, 0, result) if any_gap else result
        scale = np.sqrt(np.einsum("ij,ij->j", filled, filled) / np.maximum(known - 1, 1))
    scales = _per_column(scale, "scale", columns.shape[1])
    if scales is not None:
        result /= scales
    return result.reshape(values.shape), centres, scales


def _per_column(given: Any, name: str, n_columns: int) -> Floats | None:
    if given is False or given is None:
        return None
    values = sample_of(given, name=name)
    if len(values) != n_columns:
        raise ValueError(f"length of '{name}' must equal the number of columns of 'x', which is {n_columns}")
    return values.copy()


@public
def scale(x: Any, center: Any = True, scale: Any = True) -> Any:
    """Centre and scale columns. `attr(z, "scaled:center")` and `"scaled:scale"` give the numbers used.

    Parameters
    ----------
    x
        A vector, matrix or data frame of numbers. The result is a matrix.
    center, scale
        Whether to subtract the mean and divide by the standard deviation; or one number for each column.

    Examples
    --------
    >>> scale(c(1, 3, 5))
         [,1]
    [1,]   -1
    [2,]    0
    [3,]    1
    attr(,"scaled:center")
    [1] 3
    attr(,"scaled:scale")
    [1] 2
    """
    values, *learned = standardised(_columns(x, "x"), center, scale)
    rows = row_names_of(x) if _is_matrix(x) else names_of(x)
    columns = dimnames_of(x)[1]
    attributes = {
        f"scaled:{name}": holding(None, used, columns if given is True else names_of(given))
        for name, given, used in zip(("center", "scale"), (center, scale), learned, strict=True)
        if used is not None
    }
    return with_attributes(matrix_of(values, rows, columns), attributes)
