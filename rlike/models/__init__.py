"""Linear models, generalised linear models and discriminant analysis."""

__all__: list[str] = []
