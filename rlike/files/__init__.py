"""Reading and writing files, and the bundled data sets."""

from rlike.files.catalogue import data
from rlike.files.delimited import read_csv, read_csv2, read_delim, read_table
from rlike.files.excel import read_excel
from rlike.files.reports import kable
from rlike.files.saved import load, readRDS
from rlike.files.writing import write_csv

__all__ = [
    "data",
    "kable",
    "load",
    "readRDS",
    "read_csv",
    "read_csv2",
    "read_delim",
    "read_excel",
    "read_table",
    "write_csv",
]
