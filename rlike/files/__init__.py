"""Reading and writing files, and the bundled data sets."""

__all__: list[str] = []
