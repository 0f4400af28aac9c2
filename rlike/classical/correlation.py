"""Tests that a correlation is zero."""

import math
from typing import Any

import numpy as np
import scipy

from rlike.base.covariance import cor
from rlike.base.ordering import ranks_of
from rlike.classical.means import BLOCK, t_p_value
from rlike.classical.results import HypothesisTest, interval
from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.types import Floats
from rlike.language.echo import Echo
from rlike.values.atoms import NA, kind_of, numbers
lazy from rlike.classical.hypotheses import level_of, misses, normal_p_value, p_value_of, side_of
lazy from rlike.classical.ranks import concordance_distribution, spearman_tails, tails, ties_in
lazy from rlike.classical.samples import both_names, require_same_length, require_size, sides_of

# The name of the test, of its estimate, and of what its null hypothesis fixes.
_WORDING = {
    "pearson": ("Pearson's product-moment correlation", "cor", "correlation"),
    "kendall": ("Kendall's rank correlation tau", "tau", "tau"),
    "spearman": ("Spearman's rank correlation rho", "rho", "rho"),
}
_Outcome = tuple[float, dict[str, float], float]  # the estimate, the statistic and the p-value


@public
def cor_test(
    x: Any = None,
    y: Any = None,
    alternative: str = "two.sided",
    method: str = "pearson",
    exact: bool | None = None,
    conf_level: float = 0.95,
    continuity: bool = False,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> HypothesisTest:
    """Test that two variables are uncorrelated. Pairs with a missing value are left out.

    Parameters
    ----------
    x, y
        Two vectors of one length, or a formula `"~ u + v"` and its data.
    method : {"pearson", "kendall", "spearman"}
    exact
        Whether a rank test without ties has an exact p-value. By default Kendall's has under 50
        pairs. Spearman's has under 10, and a close series up to 1,290.
    continuity
        Whether the approximation for a rank test has a continuity correction.
    alternative, conf_level, formula, data, subset, na_action
        As in `t_test`.

    Examples
    --------
    >>> cor_test("~ speed + dist", data=data("cars")).estimate
          cor
    0.8068949
    """
    alternative, conf_level = side_of(alternative), level_of(conf_level)
    method = match_choice(method, list(_WORDING), "method")
    if (sides := sides_of(x, y, formula, data, subset, na_action)) is None:
        name = both_names(Echo(cor_test), x, y)
    elif sides.response or len(sides.predictors) != 2:
        raise ValueError("'formula' missing or invalid formula: write \"~ u + v\"")
    else:
        name, (x, y) = " and ".join(sides.predictors), sides.predictors.values()
    x, y = _complete_pairs(x, y)
    require_size(len(x), 3 if method == "pearson" else 2, "finite observations")
    df, extra = len(x) - 2, {}
    if method == "pearson":
        estimate, statistic, p_value = _pearson(x, y, alternative)
        extra = {"conf_int": _fisher_interval(estimate, len(x), alternative, conf_level)} if df > 1 else {}
    else:
        test = _kendall if method == "kendall" else _spearman
        estimate, statistic, p_value = test(x, y, alternative, exact, continuity)
    title, estimate_name, null_name = _WORDING[method]
    return HypothesisTest(
        statistic=statistic,
        parameter={"df": df} if method == "pearson" else None,
        p_value=p_value,
        estimate={estimate_name: estimate},
        null_value={null_name: 0.0},
        alternative=alternative,
        method=title,
        data_name=name,
        **extra,
    )


def _complete_pairs(x: Any, y: Any) -> tuple[Floats, Floats]:
    if y is None:
        raise TypeError('argument "y" is missing, with no default: give two vectors, or a formula "~ u + v"')
    for name, values in (("x", x), ("y", y)):
        if (kind := kind_of(values)) not in ("double", "integer"):
            raise TypeError(f"'{name}' must be a numeric vector, but its type is {kind}: use as_numeric()")
    x, y = numbers(x).ravel("F"), numbers(y).ravel("F")
    require_same_length(x, y)
    gaps = np.isnan(x) | np.isnan(y)
    return (x[~gaps], y[~gaps]) if gaps.any() else (x, y)


def _correlation(x: Floats, y: Floats) -> float:
    n, centre_x, centre_y = len(x), x.sum() / len(x), y.sum() / len(y)
    xx = xy = yy = 0.0
    for start in range(0, n, BLOCK):
        u, v = x[start : start + BLOCK] - centre_x, y[start : start + BLOCK] - centre_y
        xx, xy, yy = xx + u @ u, xy + u @ v, yy + v @ v
    if _is_constant(x) or _is_constant(y):
        warn("the standard deviation is zero")
        return NA
    return float(min(max(xy / (n - 1) / (math.sqrt(xx / (n - 1)) * math.sqrt(yy / (n - 1))), -1), 1))


def _is_constant(x: Floats) -> bool:
    return bool(x[0] == x[-1] and x.min() == x.max())


def _t_of(r: float, n: int) -> float:
    return float(math.sqrt(n - 2) * r / np.sqrt(1 - r * r))


def _pearson(x: Floats, y: Floats, alternative: str) -> _Outcome:
    r = _correlation(x, y)
    t = _t_of(r, len(x))
    return r, {"t": t}, t_p_value(t, len(x) - 2, alternative)


def _fisher_interval(r: float, n: int, alternative: str, conf_level: float) -> Any:
    z = np.arctanh(r)
    margin = -scipy.special.ndtri(max(misses(conf_level, alternative))) / math.sqrt(n - 3)
    lower = -1 if alternative == "less" else math.tanh(z - margin)
    upper = 1 if alternative == "greater" else math.tanh(z + margin)
    return interval(lower, upper, conf_level)


def _spearman(x: Floats, y: Floats, alternative: str, exact: bool | None, continuity: bool) -> _Outcome:
    n = len(x)
    if math.isnan(rho := _correlation(ranks_of(x), ranks_of(y))):
        return rho, {"S": NA}, NA
    statistic = (n**3 - n) * (1 - rho) / 6
    if _is_exact(exact is None or exact, ties_in(x), ties_in(y)) and n <= 1290:
        p_value = p_value_of(*spearman_tails(statistic, n)[::-1], alternative)
    else:
        p_value = t_p_value(_t_of(1 - statistic / ((n**3 - n) / 6 + continuity), n), n - 2, alternative)
    return rho, {"S": statistic}, p_value


def _kendall(x: Floats, y: Floats, alternative: str, exact: bool | None, continuity: bool) -> _Outcome:
    if math.isnan(tau := cor(x, y, method="kendall")):
        return tau, {"T": NA}, NA
    n, t, u = len(x), ties_in(x), ties_in(y)
    if _is_exact(n < 50 if exact is None else exact, t, u):
        concordant = round((tau + 1) * n * (n - 1) / 4)
        p_value = p_value_of(*tails(concordance_distribution(n), concordant), alternative)
        return tau, {"T": float(concordant)}, p_value
    # The ordered pairs and triples: of all the values, and among the ties of each variable.
    pairs, triples = n * (n - 1), n * (n - 1) * (n - 2)
    (pairs_t, triples_t), (pairs_u, triples_u) = ((k @ (k - 1), k @ ((k - 1) * (k - 2))) for k in (t, u))
    untied = (pairs - pairs_t) * (pairs - pairs_u)
    variance = untied / (2 * pairs) + (triples - triples_t) * (triples - triples_u) / (9 * max(triples, 1))
    score = round(tau * math.sqrt(untied) / 2)
    z = float((score - continuity * np.sign(score)) / math.sqrt(variance))
    return tau, {"z": z}, normal_p_value(z, alternative)


def _is_exact(wanted: bool, *ties: Floats) -> bool:
    if wanted and any(map(len, ties)):
        warn("Cannot compute exact p-value with ties")
        return False
    return wanted
