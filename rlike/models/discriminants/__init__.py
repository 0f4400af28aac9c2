"""Linear and quadratic discriminant analysis."""

from rlike.models.discriminants import prediction, summaries  # noqa: F401  (they register methods)
from rlike.models.discriminants.linear import lda
from rlike.models.discriminants.quadratic import qda

__all__ = ["lda", "qda"]
