"""Classifiers and their scores: confusion matrices, ROC curves, neighbours and stratified splits."""

from rlike.classifiers import confusion_printer  # noqa: F401  (it registers the printer)
from rlike.classifiers.confusion import confusionMatrix
from rlike.classifiers.coordinates import coords
from rlike.classifiers.neighbours import knn
from rlike.classifiers.partition import createDataPartition
from rlike.classifiers.receiver import auc, ci_auc, roc

__all__ = ["auc", "ci_auc", "confusionMatrix", "coords", "createDataPartition", "knn", "roc"]
