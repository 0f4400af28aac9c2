"""pROC's `roc`, `auc` and `ci_auc`: from what the user gives to a curve."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.classifiers.curves import Auc, AucInterval, Roc, area_under, delong_interval, trace
from rlike.core.conditions import did_you_mean, listed, message, warn
from rlike.core.dispatch import public, unused_argument
from rlike.core.naming import match_choice, r_name
from rlike.core.types import Floats
from rlike.formulas.parsed import is_formula
from rlike.language.deparse import deparse_lines
from rlike.language.echo import Echo
from rlike.language.parser import parse
from rlike.language.syntax import Call
from rlike.values.atoms import bare, categorical_of, kind_of, number, numbers, texts
from rlike.values.factors import coded
from rlike.values.frames import find_column
from rlike.values.vectors import vector
lazy from rlike.classical.samples import sides_of

_POSITIONAL = ("response", "predictor", "controls", "cases")
_OPTIONS = ("levels", "percent", "na_rm", "direction", "quiet", "auc", "ci", "plot")
_PLOT_OPTIONS = (
    *("print_auc", "print_thres", "legacy_axes", "auc_polygon", "max_auc_polygon", "grid", "identity"),
    *("add", "main", "col", "lwd", "lty", "xlab", "ylab", "xlim", "ylim"),
)


class _Source(NamedTuple):
    response: Any
    predictor: Any
    labels: tuple[str, str] | None
    call: str


class _Groups(NamedTuple):
    """Scores without missing values, and the class of each."""

    controls: Floats
    cases: Floats
    predictor: Floats
    response: Any
    levels: tuple[str, ...]


@public
def roc(
    response: Any = None,
    predictor: Any = None,
    controls: Any = None,
    cases: Any = None,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    levels: Any = None,
    percent: bool = False,
    na_rm: bool = True,
    direction: str = "auto",
    quiet: bool = False,
    auc: bool = True,
    ci: bool = False,
    plot: bool = False,
    **plot_options: Any,
) -> Any:
    """Trace the ROC curve of a score for two classes.

    Parameters
    ----------
    response, predictor : vector
        The true classes, and a number or an ordered factor that should tell them apart.
        Or a formula `"class ~ score"` and its data, or a data frame and the names of two columns.
    controls, cases : vector
        The scores of each class, in place of `response` and `predictor`.
    formula, data, subset
        The formula by name, the frame that holds its variables, and the rows to use.
    levels : two values
        The classes of the controls and of the cases. The default is the response's first two.
    percent : bool
        Give rates and areas out of 100.
    na_rm : bool
        Leave out rows with a missing value. If false, such a row is an error.
    direction : {"auto", "<", ">"}
        "<" if controls score lower than cases. "auto" compares their medians.
    quiet : bool
        Do not report the levels and the direction that were chosen.
    auc, ci, plot : bool
        Compute the area, compute its interval, and draw the curve with `plot_options`.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> roc(mtcars.am, mtcars.wt, quiet=True)
    Call:
    roc.default(response = mtcars$am, predictor = mtcars$wt, quiet = TRUE)
    <BLANKLINE>
    Data: mtcars$wt in 19 controls (mtcars$am 0) > 13 cases (mtcars$am 1).
    Area under the curve: 0.9332
    """
    given = dict(locals())
    given |= given.pop("plot_options")
    if not plot and (unknown := [name for name in plot_options if not name.startswith(_PLOT_OPTIONS)]):
        raise unused_argument("roc", unknown[0], [name for name in given if name not in plot_options])
    source = _source(Echo(roc), given)
    groups = _split(source.response, source.predictor, levels if source.labels else (0, 1), na_rm, quiet)
    curve = _curve(groups, direction, percent, quiet, source.call, source.labels)
    curve = replace(
        curve, auc=area_under(curve) if auc else None, ci=delong_interval(curve, 0.95) if ci else None
    )
    if plot:
        curve.plot(**plot_options)
    return curve


def _source(echo: Echo, given: dict[str, Any]) -> _Source:
    """The classes and the scores, in whichever of its four forms the call gives them."""
    first, second, third, fourth = (given[name] for name in _POSITIONAL)
    if isinstance(first, pd.DataFrame) and isinstance(second, str) and isinstance(third, str):
        call = _call(echo, "roc.data.frame", ("data", "response", "predictor"), given)
        return _Source(_column(first, second), _column(first, third), (second, third), call)
    if first is None and third is not None and fourth is not None:
        scores = [_scores(third), _scores(fourth)]
        call = _call(echo, "roc.default", _POSITIONAL, given)
        return _Source(np.repeat([0, 1], list(map(len, scores))), np.concatenate(scores), None, call)
    if given["formula"] is None and not is_formula(first) and (first is None or second is None):
        raise TypeError("No valid data provided. Give both the true classes and the scores")
    sides = sides_of(first, second, given["formula"], given["data"], given["subset"], na_action=None)
    if sides is None:
        labels = echo.text("response", 0), echo.text("predictor", 1)
        return _Source(first, second, labels, _call(echo, "roc.default", _POSITIONAL, given))
    if len(sides.response) != 1 or len(sides.predictors) != 1:
        raise ValueError('Invalid formula: exactly 1 predictor is required, as in "class ~ score"')
    (response,), ((label, predictor),) = sides.response.values(), sides.predictors.items()
    call = _call(echo, "roc.formula", ("formula", "data"), given)
    return _Source(response, predictor, (sides.response_label, label), call)


def _column(frame: pd.DataFrame, name: str) -> Any:
    if (found := find_column(frame, name)) is None:
        raise ValueError(f"Column {name} not present in data{did_you_mean(name, frame.columns)}")
    return frame[found]


def _call(echo: Echo, method: str, leading: Sequence[str], given: dict[str, Any]) -> str:
    """The call as R shows it: the method's own arguments in its order, then the others as written."""
    own = [*leading, *(_OPTIONS if method == "roc.default" else ())]
    places = {name: leading.index(name) if name in leading else None for name in (*own, *echo.keywords)}
    nodes = {
        r_name(name): echo.shown(name, place, given[name])
        for name, place in places.items()
        if echo.is_given(name, place)
    }
    if isinstance(given["subset"], str):
        nodes["subset"] = parse(given["subset"])
    return "".join(deparse_lines(Call(method, tuple(nodes.values()), tuple(nodes))))


def _split(response: Any, predictor: Any, levels: Any, na_rm: bool, quiet: bool) -> _Groups:
    classes = coded(response)
    pair = _two_levels(classes.levels, levels, quiet)
    scores = _scores(predictor)
    if len(scores) != len(classes.codes):
        raise ValueError(
            "Response and predictor must be vectors of the same length. "
            f"They have {len(classes.codes)} and {len(scores)} values"
        )
    if not na_rm and (np.isnan(scores).any() or (classes.codes < 0).any()):
        raise ValueError("the response or the predictor has missing values; na_rm=True leaves them out")
    codes = classes.with_levels(pair).codes
    kept = (codes >= 0) & ~np.isnan(scores)
    scores, is_case = scores[kept], codes[kept] == 1
    factor = categorical_of(response)
    observed = vector(bare(response).ravel()[kept]) if factor is None else classes.as_factor()[kept]
    return _Groups(scores.compress(~is_case), scores.compress(is_case), scores, observed, pair)


def _two_levels(found: tuple[str, ...], levels: Any, quiet: bool) -> tuple[str, ...]:
    if levels is not None:
        pair = tuple(texts(levels).tolist())
        if len(pair) != 2 or pair[0] == pair[1]:
            raise ValueError(
                f"'levels' argument must have length 2: a control and a case; got {listed(pair)}"
            )
        return pair
    if len(found) < 2:
        raise ValueError(f"'response' must have two levels, but it has only {listed(found) or 'NA'}")
    if len(found) > 2:
        warn(
            "'response' has more than two levels. "
            "Consider setting 'levels' explicitly or using 'multiclass.roc' instead"
        )
    if not quiet:
        message(f"Setting levels: control = {found[0]}, case = {found[1]}")
    return found[:2]


def _scores(predictor: Any) -> Floats:
    kind = kind_of(predictor)
    if kind in ("double", "integer"):
        scores = numbers(predictor, "predictor")
        if scores.ndim > 1:
            warn(
                "Deprecated use a matrix as predictor. "
                "Unexpected results may be produced, please pass a numeric vector."
            )
        return scores.ravel()
    if kind != "factor" or not (grades := coded(predictor)).ordered:
        raise TypeError(f"Predictor must be numeric or ordered. It is of type {kind}: use as_numeric()")
    values = pd.to_numeric(np.array(grades.levels, object), errors="coerce").astype(float)
    if not (np.diff(values) > 0).all():
        warn(
            "Ordered predictor converted to numeric vector. "
            "Threshold values will not correspond to values in predictor."
        )
        values = np.arange(1.0, len(values) + 1)
    return np.append(values, np.nan)[grades.codes]


def _curve(
    groups: _Groups, direction: str, percent: bool, quiet: bool, call: str, labels: tuple[str, str] | None
) -> Roc:
    direction = match_choice(direction, ("auto", "<", ">"), "direction")
    controls, cases = np.sort(groups.controls), np.sort(groups.cases)
    for role, scores, level in zip(("control", "case"), (controls, cases), groups.levels, strict=True):
        if not len(scores):
            raise ValueError(f"No {role} observation. No row with a score has the level '{level}'")
        if np.isinf(scores[[0, -1]]).any():
            raise ValueError("Infinite values(s) in predictor, cannot build a valid ROC curve.")
    if direction == "auto":
        direction = "<" if _middle(controls) <= _middle(cases) else ">"
        if not quiet:
            message(f"Setting direction: controls {direction} cases")
    thresholds, sensitivities, specificities = trace(controls, cases, direction)
    return Roc(
        percent=bool(percent),
        sensitivities=vector(100 * sensitivities if percent else sensitivities),
        specificities=vector(100 * specificities if percent else specificities),
        thresholds=vector(thresholds),
        direction=direction,
        cases=vector(groups.cases),
        controls=vector(groups.controls),
        call=call,
        predictor=vector(groups.predictor),
        response=groups.response,
        levels=vector(groups.levels),
        labels=labels,
    )


def _middle(ascending: Floats) -> float:
    return float(ascending[(len(ascending) - 1) // 2] + ascending[len(ascending) // 2]) / 2


def _curve_of(name: str, arguments: tuple[Any, ...], options: dict[str, Any]) -> Roc:
    """The curve that `auc` or `ci_auc` was given, or the one that its arguments describe."""
    if not arguments and "roc" in options:
        arguments = (options.pop("roc"),)
    if not arguments or not isinstance(arguments[0], Roc | Auc):
        return roc(*arguments, **options)
    if len(arguments) > 1 or options:
        extra = listed(options) or "the second"
        raise TypeError(f"unused argument ({extra}) in {name}(): the curve is already traced")
    return arguments[0] if isinstance(arguments[0], Roc) else arguments[0].curve


@public
def auc(
    *curve: Any,
    partial_auc: Any = False,
    partial_auc_focus: str = "specificity",
    partial_auc_correct: bool = False,
    **options: Any,
) -> Auc:
    """The area under a ROC curve. It is a float that prints with its title.

    Parameters
    ----------
    *curve, **options
        A result of `roc`, or the arguments for one.
    partial_auc : two numbers
        Take only the area between these bounds.
    partial_auc_focus : {"specificity", "sensitivity"}
        What the bounds refer to.
    partial_auc_correct : bool
        Rescale a partial area so that chance has 0.5 and a perfect curve 1.

    Examples
    --------
    >>> auc(c(0, 0, 1, 0, 1, 1), c(1, 2, 2, 3, 4, 5), quiet=True)
    Area under the curve: 0.8333
    """
    traced = _curve_of("auc", curve, options)
    focus = match_choice(partial_auc_focus, ("specificity", "sensitivity"), "partial_auc_focus")
    if partial_auc is False:
        return area_under(traced) if traced.auc is None else traced.auc
    span = sorted(numbers(partial_auc, "partial_auc").tolist())
    if len(span) != 2 or not 0 <= span[0] < span[1] <= traced.whole:
        raise ValueError(f"partial_auc must be two different bounds from 0 to {traced.whole:g}")
    return area_under(traced, (span[1], span[0]), focus, partial_auc_correct)


@public
def ci_auc(*curve: Any, conf_level: float = 0.95, method: str = "delong", **options: Any) -> AucInterval:
    """DeLong's confidence interval for the area under a ROC curve: lower bound, area, upper bound.

    Parameters
    ----------
    *curve, **options
        A result of `roc` or `auc`, or the arguments for one.
    conf_level : float
        The confidence level.
    method : {"delong"}
        pROC's bootstrap is not provided.

    Examples
    --------
    >>> ci_auc(c(0, 0, 1, 0, 1, 1), c(1, 2, 2, 3, 4, 5), quiet=True)
    95% CI: 0.4561-1 (DeLong)
    """
    match_choice(method, ("delong",), "method")
    if not 0 <= (level := number(conf_level, "conf_level")) <= 1:
        raise ValueError(f"conf.level must be within the interval [0,1]. It is {level:g}")
    if curve and isinstance(curve[0], Auc) and not curve[0].title.startswith("Area"):
        raise NotImplementedError("DeLong's interval is for the whole area, and this one is partial")
    return delong_interval(_curve_of("ci_auc", curve, options), level)
