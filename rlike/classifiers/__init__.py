"""Confusion matrices, ROC curves and nearest neighbours."""

__all__: list[str] = []
