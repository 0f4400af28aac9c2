"""Functions on data frames that take a formula or an R expression."""

__all__: list[str] = []
