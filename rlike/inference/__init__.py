"""Comparison, selection, diagnostics and resampling of fitted models."""

__all__: list[str] = []
