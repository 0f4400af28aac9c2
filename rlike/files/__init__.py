"""Reading and writing files, and the bundled data sets."""

from rlike.files.catalogue import data

__all__ = ["data"]
