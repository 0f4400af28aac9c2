"""`boot_ci`: confidence intervals from a bootstrap (Davison and Hinkley 1997, chapter 5)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from rlike.core.conditions import warn
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.types import Floats
from rlike.inference.calls import matched_call
from rlike.inference.resampling.bootstrap import Bootstrap
from rlike.inference.resampling.interval_printer import BootstrapIntervals
from rlike.values.atoms import number, numbers, texts
from rlike.values.frames import matrix_of
from rlike.values.series import named, names_of
lazy from rlike.inference.resampling.empirical import influence_values

_FIELDS = {"norm": "normal", "basic": "basic", "stud": "student", "perc": "percent", "bca": "bca"}
_NO_VARIANCES = "bootstrap variances needed for studentized intervals"


@dataclass(frozen=True)
class _Estimate:
    """A statistic with its finite replicates, and with their variances if these are known."""

    t0: float
    t: Floats
    var_t0: float | None
    var_t: Floats | None

    def normal(self, tails: Floats, given_variance: bool) -> Floats:
        variance = self.var_t0 if given_variance and self.var_t0 is not None else self.t.var(ddof=1)
        return 2 * self.t0 - self.t.mean() + np.sqrt(variance) * special.ndtri(tails)

    def basic(self, tails: Floats) -> Floats:
        ranks, ends = _order_statistics(self.t, tails[:, ::-1])
        return np.hstack([ranks, 2 * self.t0 - ends])

    def student(self, tails: Floats) -> Floats:
        assert self.var_t0 is not None and self.var_t is not None
        ranks, ends = _order_statistics((self.t - self.t0) / np.sqrt(self.var_t), tails[:, ::-1])
        return np.hstack([ranks, self.t0 - np.sqrt(self.var_t0) * ends])

    def percent(self, tails: Floats) -> Floats:
        return np.hstack(_order_statistics(self.t, tails))

    def bca(self, tails: Floats, influence: Floats) -> Floats:
        bias = special.ndtri(np.mean(self.t < self.t0))
        if not np.isfinite(bias):
            raise ValueError(
                "estimated adjustment 'w' is infinite: every replicate lies on one side of the estimate; "
                'try type="perc"'
            )
        acceleration = (influence**3).sum() / (6 * (influence**2).sum() ** 1.5)
        if not np.isfinite(acceleration):
            raise ValueError(
                "estimated adjustment 'a' is NA: the rows' influence cannot be estimated; "
                'try more resamples, or type="perc"'
            )
        shifted = bias + special.ndtri(tails)
        return self.percent(special.ndtr(bias + shifted / (1 - acceleration * shifted)))


@public
def boot_ci(
    boot_out: Any,
    conf: Any = 0.95,
    type: Any = "all",
    index: Any = None,
    var_t0: Any = None,
    var_t: Any = None,
    t0: Any = None,
    t: Any = None,
    L: Any = None,
    h: Callable[[Any], Any] | None = None,
    hdot: Callable[[Any], Any] | None = None,
    hinv: Callable[[Any], Any] | None = None,
) -> BootstrapIntervals:
    """Confidence intervals from the result of `boot`.

    Parameters
    ----------
    boot_out
        A result of `boot`.
    conf
        One or more confidence levels.
    type
        "all", or any of "norm", "basic", "stud", "perc" and "bca".
    index
        The position from 1 of the statistic, and perhaps that of its variance. As in R, the
        studentized interval by default takes the second statistic for the variance of the first.
    var_t0, var_t, t0, t
        The variances, and the statistic and its replicates, in place of those at `index`.
    L
        The influence of each row, for the BCa interval. By default it is estimated.
    h, hdot, hinv
        A transformation to work under, its derivative, and its inverse.

    Examples
    --------
    >>> set_seed(1)
    >>> means = boot(data("cars").dist, lambda x, index: mean(at(x)[index]), R=999)
    >>> at(boot_ci(means, type="perc").percent)[4:5]
    [1] 36.28 50.06
    """
    call = matched_call(boot_ci, locals())
    if not isinstance(boot_out, Bootstrap):
        raise TypeError("'boot_out' must be the result of boot()")
    levels, fields = _levels(conf), _fields(type, boot_out.sim)
    given, column = _chosen(boot_out, index, t0, t, var_t0, var_t)
    estimate, names = _transformed(given, h, hdot), names_of(boot_out.t0)
    label = None if names is None or column is None else [names[column]]
    if "student" in fields and (given.var_t0 is None or given.var_t is None):
        if fields == ["student"]:
            raise ValueError(f"{_NO_VARIANCES}: give their position, as in index=c(1, 2)")
        warn(_NO_VARIANCES)
        fields.remove("student")
    extras: dict[str, list[Any]] = {"normal": [var_t0 is not None]}
    if "bca" in fields:
        influence = influence_values(boot_out, given.t, column) if L is None else numbers(L, "L")
        extras["bca"] = [influence * (1 if hdot is None else number(hdot(given.t0), "hdot"))]
    tails, intervals = np.column_stack([1 - levels, 1 + levels]) / 2, {}
    for field in fields:
        table = getattr(estimate, field)(tails, *extras.get(field, []))
        table[:, -2:] = _applied(hinv, table[:, -2:].ravel()).reshape(-1, 2)
        rows = label if field == "normal" and len(levels) == 1 else None
        intervals[field] = matrix_of(np.column_stack([levels, table]), rows, ["conf"] + [""] * table.shape[1])
    shown = _applied(hinv, np.array([estimate.t0]))
    t0 = float(shown[0]) if label is None else named(shown, label)
    return BootstrapIntervals(len(estimate.t), t0, call, intervals, h is not None, hinv is not None)


def _chosen(
    result: Bootstrap, index: Any, t0: Any, t: Any, var_t0: Any, var_t: Any
) -> tuple[_Estimate, int | None]:
    """The estimate that the arguments mean, and its column among the statistics if it is one of them."""
    if (t0 is None) != (t is None):
        raise ValueError("'t' and 't0' must be supplied together")
    places = _places(index, result) if t is None else []
    originals, replicates = numbers(result.t0).ravel("F"), np.asarray(result.t)
    if places:
        t0, t = originals[places[0]], replicates[:, places[0]]
    if len(places) > 1:
        var_t0 = originals[places[1]] if var_t0 is None else var_t0
        var_t = replicates[:, places[1]] if var_t is None else var_t
    estimate = _Estimate(
        number(t0, "t0"),
        _for_each_replicate(t, "t", result.R),
        None if var_t0 is None else number(var_t0, "var_t0"),
        None if var_t is None else _for_each_replicate(var_t, "var_t", result.R),
    )
    return estimate, places[0] if places else None


def _levels(conf: Any) -> Floats:
    levels = numbers(conf, "conf").ravel()
    if not len(levels) or not ((levels > 0) & (levels < 1)).all():
        raise ValueError("'conf' must lie between 0 and 1, such as 0.95")
    return levels


def _places(index: Any, result: Bootstrap) -> list[int]:
    width = result.t.shape[1]
    if index is None:
        return list(range(min(2, width)))
    places = numbers(index, "index").ravel()
    if len(places) not in (1, 2) or not ((places >= 1) & (places <= width)).all():
        raise IndexError(f"subscript out of bounds: 'index' takes one or two positions from 1 to {width}")
    return [int(place) - 1 for place in places]


def _for_each_replicate(given: Any, name: str, count: int) -> Floats:
    values = numbers(given, name).ravel()
    if len(values) != count:
        raise ValueError(f"'{name}' must be of length {count}, the number of resamples")
    return values


def _fields(types: Any, sim: str) -> list[str]:
    asked = {match_choice(x, ("all", *_FIELDS), "type") for x in texts(types)}
    if sim == "parametric" and "bca" in asked:
        raise ValueError("influence values cannot be found from a parametric bootstrap, so there is no BCa")
    if "all" in asked:
        asked = set(_FIELDS) - ({"bca"} if sim == "parametric" else set())
    return [field for name, field in _FIELDS.items() if name in asked]


def _applied(function: Callable[[Any], Any] | None, values: Floats) -> Floats:
    return values if function is None else numbers(function(values)).ravel()


def _transformed(
    x: _Estimate, h: Callable[[Any], Any] | None, hdot: Callable[[Any], Any] | None
) -> _Estimate:
    """On the scale of `h`, with variances by the delta method, and without the replicates that failed."""
    var_t0, var_t = x.var_t0, x.var_t
    if hdot is not None:
        var_t0 = None if var_t0 is None else var_t0 * number(hdot(x.t0), "hdot") ** 2
        var_t = None if var_t is None else var_t * _applied(hdot, x.t) ** 2
    is_finite = np.isfinite(x.t) if var_t is None else np.isfinite(x.t) & np.isfinite(var_t)
    t = _applied(h, x.t[is_finite])
    if not len(t) or t.min() == t.max():
        found = f"equal to {t[0]:g}" if len(t) else "NA"
        raise ValueError(f"All values of t are {found}: cannot calculate confidence intervals")
    t0 = float(_applied(h, np.array([x.t0]))[0])
    return _Estimate(t0, t, var_t0, None if var_t is None else var_t[is_finite])


def _order_statistics(values: Floats, areas: Floats) -> tuple[Floats, Floats]:
    """The ranks (R + 1) * area and their values, interpolated on the normal scale (equation 5.8)."""
    ordered = np.sort(values[np.isfinite(values)])
    count = len(ordered)
    ranks = (count + 1) * areas
    if not ((ranks > 1) & (ranks < count)).all():
        warn("extreme order statistics used as endpoints")
    below = ranks.astype(np.intp).clip(1, count - 1)
    low, high = special.ndtri(below / (count + 1)), special.ndtri((below + 1) / (count + 1))
    share = ((special.ndtri(areas) - low) / (high - low)).clip(0, 1)
    share[ranks == below] = 0
    return ranks.round(2), ordered[below - 1] + share * (ordered[below] - ordered[below - 1])
