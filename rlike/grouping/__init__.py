"""Functions on data frames that take a formula, or R code in a string."""

from rlike.grouping.aggregation import aggregate
from rlike.grouping.code import subset, transform, with_
from rlike.grouping.tabulation import xtabs

__all__ = ["aggregate", "subset", "transform", "with_", "xtabs"]
