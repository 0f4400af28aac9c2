"""`regsubsets`: from its arguments to a triangular factor, and from that to the search."""

from typing import Any, NamedTuple

import numpy as np

from rlike.base.arguments import count
from rlike.core.caller import caller_scope
from rlike.core.conditions import did_you_mean, warn
from rlike.core.dispatch import public
from rlike.core.naming import match_choice, r_name
from rlike.core.types import Flags, Floats, Ints
from rlike.formulas.algebra import expand
from rlike.formulas.columns import design_matrix
from rlike.formulas.design import INTERCEPT, design_of
from rlike.formulas.frames import build_frame
from rlike.formulas.parsed import Formula, to_formula
from rlike.formulas.scope import Scope, as_data
from rlike.inference.calls import WrittenCall, parameters_of
from rlike.inference.subsets.results import Subsets
from rlike.language.echo import Echo
from rlike.language.parser import parse
from rlike.language.syntax import Call
from rlike.models.distributions import numeric_response
from rlike.models.regression import checked_weights
from rlike.numerics.least_squares import least_squares
from rlike.numerics.matrices import DenseMatrix, DesignMatrix
from rlike.numerics.triangles import column_lengths, without_aliased
from rlike.values.atoms import bare, kind_of, numbers, texts
from rlike.values.frames import dimnames_of
lazy from rlike.inference.subsets.exhaustive import exhaustive
lazy from rlike.inference.subsets.factors import TOLERANCE, Leaders, factored
lazy from rlike.inference.subsets.stepwise import backward, forward

_MANY_COLUMNS, _MANY_BEST = 50, 40
_RIDGE = 1e-12  # keeps a factor with aliased columns invertible, and is too small to show in any fit


class _Problem(NamedTuple):
    """A regression whose first column is the intercept."""

    names: list[str]
    matrix: DesignMatrix
    y: Floats
    weights: Floats | None


@public
def regsubsets(
    x: Any,
    data: Any = None,
    weights: Any = None,
    nbest: int = 1,
    nvmax: int | None = 8,
    force_in: Any = None,
    force_out: Any = None,
    intercept: bool = True,
    method: str = "exhaustive",
    really_big: bool = False,
    nested: bool | None = None,
    *,
    y: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> Subsets:
    """Find the columns that fit a linear model best, for each number of columns.

    `summary` scores the subsets, and `coef(result, id)` fits the one in row `id` of the summary.

    Parameters
    ----------
    x, data, y
        A formula and its data, or a matrix of predictors and then the response.
    weights, subset, na_action
        As in `lm`.
    nbest : int
        How many subsets of each size to keep.
    nvmax : int
        The largest size; None for no limit.
    force_in, force_out
        Columns that every subset has, or that none has: names, positions from 1, or flags.
    intercept : bool
        Whether the models have one.
    method : str
        "exhaustive", "forward" or "backward".
    really_big : bool
        Allow an exhaustive search of 50 columns or more, or with `nbest` over 40.
    nested : bool
        False lets a stepwise search keep any subset that it meets. By default True if `nbest` is 1.

    Examples
    --------
    >>> coef(regsubsets("mpg ~ .", data=data("mtcars")), 2)
    (Intercept)         cyl          wt
      39.686261   -1.507795   -3.190972
    """
    arguments = dict(locals())
    if isinstance(x, str | Formula):
        if y is not None:
            raise TypeError("'y' goes with a matrix of predictors; a formula names its own response")
        call = _written(arguments)
        problem = _from_formula(x, data, weights, subset, na_action)
    elif subset is not None or na_action is not None or (data is None) == (y is None):
        raise TypeError("regsubsets() takes a formula and data, or else a matrix, a response and weights")
    else:
        call, problem = None, _from_matrix(x, data if y is None else y, weights)
    method = match_choice(method, ("exhaustive", "backward", "forward"), "method")
    nbest = _at_least_one(nbest, "nbest")
    names, is_in, is_out, triangle = _arranged(problem, force_in, force_out, bool(intercept))
    if method == "exhaustive" and not really_big and ((~is_out).sum() > _MANY_COLUMNS or nbest > _MANY_BEST):
        raise ValueError(
            f"Exhaustive search will be S L O W, must specify really.big=T: with {len(problem.names) - 1} "
            f'columns and nbest={nbest}, pass really_big=True, or use method="forward"'
        )
    reduced, kept = without_aliased(triangle, TOLERANCE)
    is_aliased = np.bincount(kept, minlength=len(names)) == 0
    if (is_in & is_aliased).any():
        raise ValueError(f"Linear dependency in force.in variables: {names[(is_in & is_aliased).argmax()]}")
    wanted = len(names) if nvmax is None else _at_least_one(nvmax, "nvmax") + bool(intercept)
    largest = _within_rank(min(wanted, len(names)), is_aliased)
    order = np.lexsort((is_aliased, is_out))
    search = _Search(method, nbest, nbest == 1 if nested is None else nested, bool(intercept))
    members, rss = search.run(triangle, order[~is_out[order]], is_in, is_aliased, largest)
    return Subsets(
        call, names, triangle, is_in, is_out, order, members, rss, method, bool(intercept), nbest, largest,
        len(problem.y), float(reduced[-1, -1] ** 2),
    )  # fmt: skip


def _written(arguments: dict[str, Any]) -> WrittenCall:
    """The call as it was typed: leaps neither names nor sorts the arguments."""
    echo, parameters = Echo(regsubsets), parameters_of(regsubsets)
    places = {name: place for place, name in enumerate(parameters)}
    given = [
        name
        for name, parameter in parameters.items()
        if arguments[name] is not parameter.default or echo.is_given(name, places[name])
    ]
    keywords = echo.keywords if echo.is_given("x", 0) else given[1:]
    nodes = {name: echo.shown(name, places[name], arguments[name]) for name in given}
    nodes |= {name: parse(x) for name in ("weights", "subset") if isinstance(x := arguments[name], str)}
    nodes["x"] = echo.node("x", 0) or to_formula(arguments["x"]).node
    names = [name for name in given if name not in keywords] + keywords
    labels = tuple(r_name(name) if name in keywords else "" for name in names)
    return WrittenCall(Call("regsubsets.formula", tuple(nodes[name] for name in names), labels))


def _from_formula(formula: Any, data: Any, weights: Any, subset: Any, na_action: Any) -> _Problem:
    data = as_data(data)
    terms = expand(to_formula(formula), data)
    if not terms.has_intercept:
        raise ValueError("regsubsets() takes intercept=False in place of - 1 or + 0 in the formula")
    frame = build_frame(
        terms,
        Scope(data, caller_scope()),
        subset=subset,
        weights=weights,
        na_action=na_action,
        keep_levels=True,
    )
    frame.require_usable()
    y, design = numeric_response(frame.response, str(terms.response)), design_of(frame)
    y = y if frame.offset is None else y - frame.offset
    return _Problem(design.names, design_matrix(design, frame), y, frame.weights)


def _from_matrix(x: Any, y: Any, weights: Any) -> _Problem:
    values, names = numbers(x, "x"), dimnames_of(x)[1]
    if values.ndim != 2 or not len(values):
        raise TypeError("'x' must be a formula, or a matrix or frame of predictors")
    given = {"x": values, "y": numbers(y, "y").ravel()}
    given |= {} if weights is None else {"weights": numbers(weights, "weights").ravel()}
    for name, part in given.items():
        if len(part) != len(values):
            raise ValueError(f"{name} and x different lengths: {len(part)} values for {len(values)} rows")
        if not np.isfinite(part).all():
            raise ValueError(f"NA/NaN/Inf in '{name}': drop such rows, or give a formula, which does")
    width = values.shape[1]
    stand_ins = [chr(ord("a") + j) if width <= 26 else j + 1 for j in range(width)]
    matrix = DenseMatrix(np.column_stack([np.ones(len(values)), values]))
    labels = [INTERCEPT, *map(str, stand_ins if names is None else names)]
    return _Problem(labels, matrix, given["y"], given.get("weights"))


def _at_least_one(given: Any, name: str) -> int:
    if (value := count(given, name)) < 1:
        raise ValueError(f"'{name}' must be at least 1")
    return value


def _arranged(
    problem: _Problem, force_in: Any, force_out: Any, intercept: bool
) -> tuple[list[str], Flags, Flags, Floats]:
    """The names, the flags and the factor of the columns: those forced in first, those forced out last."""
    is_in = np.append(True, _flags(force_in, problem.names[1:], "force_in"))
    is_out = np.append(False, _flags(force_out, problem.names[1:], "force_out"))
    if (is_in & is_out).any():
        raise ValueError(
            f"Can't force the same variable in and out: {problem.names[(is_in & is_out).argmax()]}"
        )
    if (is_in | is_out).all():
        raise ValueError("there are no columns to choose from: each is forced in or out, or there is none")
    order = np.lexsort((~is_in, is_out))[not intercept :]
    weights = checked_weights(problem.weights, "negative weights not allowed")
    triangle = least_squares(problem.matrix, problem.y, weights).full_triangle
    return [problem.names[j] for j in order], is_in[order], is_out[order], factored(triangle[:, [*order, -1]])


def _flags(given: Any, names: list[str], argument: str) -> Flags:
    if given is None or not np.size(given):
        return np.zeros(len(names), bool)
    if kind_of(given) == "character":
        for name in texts(given):
            if name not in names:
                raise ValueError(f"'{argument}' names {name}, which is no column{did_you_mean(name, names)}")
        return np.isin(names, texts(given))
    if kind_of(given) == "logical" and np.size(given) == len(names):
        return bare(given) == 1
    places = np.arange(1, len(names) + 1)
    if kind_of(given) == "logical" or not np.isin(numbers(given, argument), places).all():
        raise ValueError(
            f"'{argument}' takes names, positions from 1 to {len(names)}, or a flag for each column"
        )
    return np.isin(places, numbers(given, argument))


def _within_rank(largest: int, is_aliased: Flags) -> int:
    """Report aliased columns as leaps does, and give the largest size that can be searched."""
    if not is_aliased.any():
        return largest
    rank = int((~is_aliased).sum())
    warn(f"{len(is_aliased) - rank}  linear dependencies found")
    if is_aliased[:rank].any():
        print("Reordering variables and trying again:")
        return min(largest + 1, rank)  # leaps then goes one size further
    if largest > rank:
        warn(f"nvmax reduced to  {rank - 1}")
    return min(largest, rank)


class _Search(NamedTuple):
    method: str
    nbest: int
    nested: bool
    intercept: bool

    def run(
        self, triangle: Floats, allowed: Ints, is_in: Flags, is_aliased: Flags, largest: int
    ) -> tuple[Flags, Floats]:
        """Flags for the columns of each subset that is found, and its residual sum of squares."""
        n_fixed, lengths = int(is_in.sum()), column_lengths(triangle)
        if largest <= n_fixed:
            raise ValueError(
                "no column is left to choose: raise nvmax, force fewer in, or give varying columns"
            )
        lengths[lengths == 0] = 1
        columns = (triangle / lengths)[:, [*allowed, -1]]
        if is_aliased.any():
            columns = np.vstack([columns, _RIDGE * np.eye(len(allowed), len(allowed) + 1)])
        factor, free = factored(columns)[n_fixed:, n_fixed:], allowed[n_fixed:]
        leaders = Leaders(min(largest - n_fixed, len(free)), self.nbest, is_aliased[free])
        if self.method == "exhaustive":
            exhaustive(factor, leaders)
        else:
            stepwise = forward if self.method == "forward" else backward
            stepwise(factor, leaders, self.nested)
            if not self.nested:
                stepwise(factor, path := Leaders(leaders.largest, 1, is_aliased[free]), True)
                if sizes := [str(k + n_fixed - self.intercept) for k in leaders.sizes_ahead_of(path)]:
                    warn(f"model with initial ({','.join(sizes)}) variables was better, and is reported")
        chosen, rss = leaders.ranked()
        members = np.tile(is_in, (len(rss), 1))
        members[:, free] = chosen
        return members, rss * lengths[-1] ** 2
