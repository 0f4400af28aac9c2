"""The classical hypothesis tests."""

__all__: list[str] = []
