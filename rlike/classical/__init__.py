"""The classical hypothesis tests."""

from rlike.classical.means import t_test

__all__ = ["t_test"]
