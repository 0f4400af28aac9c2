"""Reading and writing files, and the bundled data sets."""

from rlike.files.catalogue import data
from rlike.files.delimited import read_csv, read_csv2, read_delim, read_table

__all__ = ["data", "read_csv", "read_csv2", "read_delim", "read_table"]
