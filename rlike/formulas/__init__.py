"""From formula text to terms, model frame and design matrix."""

__all__: list[str] = []
