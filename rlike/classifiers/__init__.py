"""Classifiers and their scores: confusion matrices, ROC curves, neighbours and stratified splits."""

from rlike.classifiers import confusion_printer  # noqa: F401  (it registers the printer)
from rlike.classifiers.confusion import confusionMatrix
from rlike.classifiers.receiver import auc, ci_auc, roc

__all__ = ["auc", "ci_auc", "confusionMatrix", "roc"]
