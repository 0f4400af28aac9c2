"""Reading and writing files, and the bundled data sets."""

from rlike.files.catalogue import data
from rlike.files.delimited import read_csv

__all__ = ["data", "read_csv"]
