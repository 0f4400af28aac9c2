"""Results as data frames, with the columns of the broom package."""

from rlike.inference.reports import hypotheses, observations, regressions, tables  # noqa: F401  (methods)
