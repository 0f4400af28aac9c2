"""Many comparisons at once: t tests between all pairs of groups, and adjusted p-values."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.base.arguments import sample_of
from rlike.classical.means import Contrast, moments, one_mean, studentized, t_p_value, two_means
from rlike.core.dispatch import public
from rlike.core.naming import match_choice
from rlike.core.records import Record, printout
from rlike.core.settings import settings
from rlike.core.types import Floats, Ints
from rlike.language.echo import Echo
from rlike.printing.layout import layout_matrix
from rlike.printing.numbers import format_p_values
from rlike.values.atoms import NA, numbers
from rlike.values.cells import labels_of
from rlike.values.factors import coded
from rlike.values.frames import Matrix, matrix_of
from rlike.values.shapes import like
lazy from rlike.classical.hypotheses import side_of
lazy from rlike.classical.samples import both_names, require_same_length, split

_METHODS = ("holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none")
_MOST_GROUPS = 1000


@dataclass(frozen=True, repr=False, eq=False)
class PairwiseTests(Record):
    """`p_value` compares each group in its rows with the earlier groups in its columns."""

    FIELDS = ("method", "data.name", "p.value", "p.adjust.method")

    method: str
    data_name: str
    p_value: Matrix
    p_adjust_method: str


@public
def pairwise_t_test(
    x: Any,
    g: Any,
    p_adjust_method: str = "holm",
    pool_sd: bool | None = None,
    paired: bool = False,
    alternative: str = "two.sided",
    *,
    var_equal: bool = False,
) -> PairwiseTests:
    """Compare the means of all pairs of groups.

    Parameters
    ----------
    x, g
        The values, and the group of each.
    p_adjust_method
        A method of `p_adjust`.
    pool_sd
        Whether all groups share one standard deviation. They do, unless `paired`.
    paired, alternative, var_equal
        As in `t_test`.

    Examples
    --------
    >>> plants = data("PlantGrowth")
    >>> round(pairwise_t_test(plants.weight, plants.group).p_value, 3)
          ctrl  trt1
    trt1 0.194    NA
    trt2 0.175 0.013
    """
    adjustment = match_choice(p_adjust_method, _METHODS, "p_adjust_method")
    alternative = side_of(alternative)
    if paired and pool_sd:
        raise ValueError("pooling of SD is incompatible with paired tests: leave out pool_sd")
    values, groups = sample_of(x), coded(g)
    require_same_length(values, groups.codes, "arguments must have same length")
    by_level = split(values, groups, keep_missing=paired)
    levels, samples = list(by_level), list(by_level.values())
    if len(levels) < 2:
        raise ValueError("all observations are in the same group, so there is no pair to compare")
    if len(levels) > _MOST_GROUPS:
        raise ValueError(
            f"'g' has {len(levels):,} groups to compare in pairs, and the limit is {_MOST_GROUPS:,}; "
            "the values come first and their groups second"
        )
    below = np.tri(len(levels) - 1, dtype=bool)
    rows, columns = below.nonzero()
    if not paired and (pool_sd is None or pool_sd):
        method, (t, df) = "t tests with pooled SD", _pooled(samples, rows + 1, columns)
    else:
        method = "paired t tests" if paired else "t tests with non-pooled SD"
        pairs = zip((rows + 1).tolist(), columns.tolist(), strict=True)
        contrasts = _of_pairs(samples, pairs) if paired else _separate(samples, pairs, var_equal)
        t, df = np.array([(studentized(contrast, 0), contrast.df) for contrast in contrasts]).T
    table = np.full(below.shape, NA)
    table[below] = _adjusted(t_p_value(t, df, alternative), adjustment)
    name = both_names(Echo(pairwise_t_test), x, g, "g")
    return PairwiseTests(method, name, matrix_of(table, levels[1:], levels[:-1]), adjustment)


def _pooled(samples: list[Floats], first: Ints, second: Ints) -> tuple[Any, Any]:
    """The t statistic of each pair, and the degrees of freedom of all."""
    sizes, means, squares = np.array([moments(sample) for sample in samples]).T
    df = sizes.sum() - len(samples)
    variances = squares.sum() / df / sizes
    return (means[first] - means[second]) / np.sqrt(variances[first] + variances[second]), df


def _separate(samples: list[Floats], pairs: Iterable[tuple[int, int]], var_equal: bool) -> Iterator[Contrast]:
    summaries = [moments(sample) for sample in samples]
    return (two_means(summaries[i], summaries[j], var_equal) for i, j in pairs)


def _of_pairs(samples: list[Floats], pairs: Iterable[tuple[int, int]]) -> Iterator[Contrast]:
    for sample in samples[1:]:
        require_same_length(sample, samples[0], "not all arguments have the same length: groups must pair")
    return (one_mean(moments(sample_of(samples[i] - samples[j], True))) for i, j in pairs)


@printout.register(PairwiseTests)
def _pairwise_lines(x: PairwiseTests, /, digits: int | None = None) -> list[str]:
    size = len(x.p_value)
    cells = format_p_values(numbers(x.p_value).ravel("F"), digits or max(1, settings.digits - 5), na="-")
    columns = [cells[start : start + size] for start in range(0, len(cells), size)]
    return [
        *("", f"\tPairwise comparisons using {x.method}", "", f"data:  {x.data_name}", ""),
        *layout_matrix(columns, labels_of(x.p_value.index), labels_of(x.p_value.columns), right=False),
        *("", f"P value adjustment method: {x.p_adjust_method}"),
    ]


@public
def p_adjust(p: Any, method: str = "holm", n: int | None = None) -> Any:
    """Adjust p-values for the number of comparisons.

    Parameters
    ----------
    p
        P-values. Missing ones stay missing, and do not count.
    method : {"holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none"}
    n
        The number of comparisons, if there were more than `p` holds.

    Examples
    --------
    >>> p_adjust(c(0.01, 0.02, 0.04))
    [1] 0.03 0.04 0.04
    """
    values = numbers(p, "p")
    if (wrong := values[(values < 0) | (values > 1)]).size:
        raise ValueError(f"'p' must hold p-values, between 0 and 1, but it has {wrong[0]:g}")
    return like(p, _adjusted(values, match_choice(method, _METHODS, "method"), n))


def _adjusted(p: Floats, method: str, n: int | None = None) -> Floats:
    known = np.flatnonzero(~np.isnan(p))
    if n is not None and n < len(known):
        raise ValueError(f"n >= lp is not TRUE: there are {len(known)} p-values, but n is {n}")
    order, result = known[p.take(known).argsort()], p.copy()
    result.put(order, _adjusted_ascending(p.take(order), method, int(n or len(known))).clip(max=1))
    return result


def _adjusted_ascending(p: Floats, method: str, n: int) -> Floats:
    rank = np.arange(1, len(p) + 1)
    match method:
        case "none":
            return p
        case "bonferroni":
            return n * p
        case "holm":
            return np.maximum.accumulate((n + 1 - rank) * p)
        case "hommel":
            return _hommel(np.append(p, np.ones(n - len(p))))[: len(p)]
        case "hochberg":
            scaled = (n + 1 - rank) * p
        case _:
            dependence = math.fsum(1 / np.arange(1, n + 1)) if method == "BY" else 1
            scaled = dependence * n / rank * p
    return np.minimum.accumulate(scaled[::-1])[::-1]


def _hommel(p: Floats) -> Floats:
    """For each hypothesis, the largest Simes p-value of any set that holds it (Wright, 1992)."""
    result = p.copy()
    for size in range(2, len(p) + 1):
        simes = (size * p[-size:] / np.arange(1, size + 1)).min()
        np.maximum(result, np.minimum(size * p, simes), out=result)
    return result
