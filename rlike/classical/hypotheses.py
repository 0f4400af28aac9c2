"""The side that a test looks to, its level, and its p-value."""

from typing import Any

import scipy

from rlike.core.naming import match_choice
from rlike.values.atoms import number

SAME_CHANCE = 1 + 1e-7  # outcomes whose chances are within this factor count as equally likely


def side_of(alternative: Any) -> str:
    return match_choice(alternative, ("two.sided", "less", "greater"), "alternative")


def p_value_of(at_most: float, at_least: float, alternative: str) -> float:
    """The p-value, from the chances of a statistic as low and as high as the one observed."""
    if alternative == "two.sided":
        return float(min(2 * at_most, 2 * at_least, 1))
    return float(at_most if alternative == "less" else at_least)


def level_of(conf_level: Any) -> float:
    level = number(conf_level, "conf.level")
    if not 0 <= level <= 1:
        raise ValueError(f"'conf.level' must be a single number between 0 and 1, such as 0.95; got {level:g}")
    return level


def misses(conf_level: float, alternative: str) -> tuple[float, float]:
    """The chances that an interval leaves below and above itself."""
    alpha = 1 - conf_level
    return {"two.sided": (alpha / 2, alpha / 2), "less": (0, alpha), "greater": (alpha, 0)}[alternative]


def normal_p_value(z: float, alternative: str) -> float:
    return p_value_of(scipy.special.ndtr(z), scipy.special.ndtr(-z), alternative)


def chi_squared_fields(name: str, statistic: float, df: float) -> dict[str, Any]:
    """The leading fields of a test whose statistic is chi-squared."""
    p_value = float(scipy.special.chdtrc(df, max(statistic, 0)))
    return {"statistic": {name: float(statistic)}, "parameter": {"df": df}, "p_value": p_value}
