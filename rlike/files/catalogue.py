"""The bundled data sets: one CSV file for each, and one schema for each R package."""

import csv
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.caller import caller_frame
from rlike.core.conditions import did_you_mean, listed
from rlike.core.dispatch import public
from rlike.core.naming import python_name
from rlike.core.types import Array
from rlike.language.echo import Echo
from rlike.tabular.gaps import noting_dropped
from rlike.values.factors import Coded
from rlike.values.frames import Frame, frame
lazy from rlike.files.columns import integers

# Where two packages have a set of one name, the earlier package gives it.
PACKAGES = ("datasets", "MASS", "ISLR2", "carData")

# A wheel carries the files inside the package; a checkout has them at its top.
_IN_WHEEL = Path(__file__).with_name("bundled")
_FOLDER = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[2] / "datasets"


@public
def data(name: str | None = None, package: str | None = None) -> Frame:
    """A fresh copy of a bundled data set, or without a name the list of them.

    A call that stands alone shows nothing and binds the name, as in R.

    Parameters
    ----------
    name : str
        R's name for the set: `"Pima.tr"`, or `"Pima_tr"`.
    package : {"datasets", "MASS", "ISLR2", "carData"}
        The R package to look in. By default each is tried, in this order.

    Examples
    --------
    >>> data("cars").shape
    (50, 2)
    >>> data("Boston", package="ISLR2")
    >>> Boston.shape
    (506, 13)
    """
    if package is not None and package not in PACKAGES:
        raise ValueError(f"there is no package called '{package}'; the data come from {listed(PACKAGES)}")
    packages = PACKAGES if package is None else (package,)
    if name is None:
        return _listing(packages)
    if not isinstance(name, str):
        raise TypeError('data() takes the name of a data set in quotes, as in data("cars")')
    result, echo = read_set(name, packages), Echo(data)
    if echo.is_bare:
        caller_frame().f_globals[python_name(name)] = result
    return echo.invisible(result)


def set_names(packages: Sequence[str] = PACKAGES) -> list[str]:
    """The name of every set, in Python's spelling."""
    return sorted({python_name(name) for package in packages for name in _schemas(package)})


def read_set(name: str, packages: Sequence[str] = PACKAGES) -> Frame:
    for package in packages:
        for known, schema in _schemas(package).items():
            if name in (known, python_name(known)):
                return _read(_FOLDER / package / f"{known}.csv", schema)
    names = [known for package in packages for known in _schemas(package)]
    raise ValueError(f"data set '{name}' not found{did_you_mean(name, names) or '; data() lists the sets'}")


@cache
def _schemas(package: str) -> dict[str, Any]:
    return json.loads((_FOLDER / package / "schema.json").read_bytes())


def _listing(packages: Sequence[str]) -> Frame:
    rows = [(package, name) for package in packages for name in _schemas(package)]
    return frame(dict(zip(("Package", "Item"), zip(*rows, strict=True), strict=True)))


def _read(path: Path, schema: dict[str, Any]) -> Frame:
    kinds = schema["columns"] | ({} if schema["rows"] == "counted" else {"": schema["rows"]})
    text = path.read_text("utf-8")
    header, *lines = text.splitlines()
    names = next(csv.reader([header]))
    numeric = () if ",NA" in text else ("double", "integer")  # NumPy reads numbers, but not NA
    types = np.dtype([("", float if kinds.get(name) in numeric else object) for name in names])
    table = np.loadtxt(lines, types, delimiter=",", quotechar='"', comments=None)
    columns = {name: _typed(table[f"f{names.index(name)}"], kind) for name, kind in kinds.items()}
    rows = pd.Index(columns.pop("")) if "" in columns else None
    result = frame(columns, rows)
    omitted = schema.get("omitted")  # `str_` shows which rows the set's authors dropped
    return noting_dropped(result, omitted, pd.Index(omitted)) if omitted else result


def _typed(cells: Array, kind: str | dict[str, list[str]]) -> Any:
    if isinstance(kind, dict):
        (levels,) = kind.values()
        places = {"NA": -1} | {level: place for place, level in enumerate(levels)}
        codes = np.array([places[cell] for cell in cells.tolist()])
        return Coded(codes, tuple(levels), "ordered" in kind).as_factor()
    if kind == "character":
        return cells.tolist()
    values = (np.where(cells == "NA", np.nan, cells) if cells.dtype == object else cells).astype(np.float64)
    return values if kind == "double" else integers(values)
