"""R's own files, .rds and .RData. rdata parses them; only their data are taken, and nothing is run."""

import warnings
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
lazy from rdata.parser import CharFlags, parse_data

from rlike.core.caller import caller_frame
from rlike.core.conditions import listed, message
from rlike.core.dispatch import public
from rlike.core.naming import python_name
from rlike.core.types import Array
from rlike.files.sources import Contents, Source, contents_of, decoded, refused_as
from rlike.language.echo import Echo
from rlike.tabular.factors import NA_LEVEL
from rlike.values.arrays import labelled
from rlike.values.atoms import NA, bare, missing, with_missing
from rlike.values.factors import Coded
from rlike.values.frames import Frame, frame_of
from rlike.values.labels import from_one
from rlike.values.lists import RList
from rlike.values.series import for_pandas, named
from rlike.values.vectors import Integers, Vector, simplified
lazy from rlike.files.columns import row_labels

_SECONDS_IN = {"Date": 86400, "POSIXct": 1}


class _NoData(ValueError):
    """An object holds code, or something else that has no counterpart here."""


@public
def readRDS(file: Source) -> Any:
    """Read the one value in an .rds file: a data frame, vector, factor, matrix, table or list.

    Parameters
    ----------
    file : str, path or open file
        A path or a URL.

    Examples
    --------
    >>> import rdata
    >>> rdata.write_rds("greeting.rds", "hello")
    >>> readRDS("greeting.rds")
    'hello'
    """
    name, saved = _parsed(file, "unknown input format")
    if saved.info.type.name == "LIST":
        raise ValueError(f"unknown input format: '{name}' holds named objects; read it with load()")
    try:
        return _value(saved)
    except _NoData as error:
        raise ValueError(
            f"'{name}' holds no data, but {error}; save the data frame in R, and fit or compute here"
        ) from None


@public
def load(file: Source) -> dict[str, Any]:
    """Read the values in an .RData file, by name. A call that stands alone also binds the names, as in R.

    Functions and fitted models are left out, with a message.

    Parameters
    ----------
    file : str, path or open file
        A path or a URL.

    Examples
    --------
    >>> import rdata
    >>> rdata.write_rda("lesson.RData", {"greeting": "hello"})
    >>> load("lesson.RData")
    >>> greeting
    'hello'
    """
    problem = "bad restore file magic number (file may be corrupted) -- no data loaded"
    name, saved = _parsed(file, problem)
    if saved.info.type.name not in ("LIST", "NILVALUE"):
        raise ValueError(f"{problem}: '{name}' holds one value without a name; read it with readRDS()")
    values, left_out = {}, []
    for key, item in _tagged(saved).items():
        try:
            values[key] = _value(item)
        except _NoData as error:
            left_out.append(f"{key} ({error})")
    values.pop(".Random.seed", None)
    if not values:
        raise ValueError(f"'{name}' holds no data" + (f", only {listed(left_out)}" if left_out else ""))
    if left_out:
        message(f"Not loaded from '{name}', since only data are read: {listed(left_out)}")
    echo = Echo(load)
    if echo.is_bare:
        caller_frame().f_globals.update({python_name(key): value for key, value in values.items()})
    return echo.invisible(values)


def _parsed(file: Source, problem: str) -> tuple[str, Any]:
    name, data = contents_of(file)
    refusal = f"{problem}: '{name}' is not a file of data that R saved, or it is cut short"
    with refused_as(refusal), warnings.catch_warnings(action="ignore"):  # rdata warns about suffixes
        return name, parse_data(data).object


def _tagged(pairs: Any) -> dict[str, Any]:
    """The items of a chain of named values, as R stores attributes and workspaces."""
    items = {}
    while pairs is not None and pairs.info.type.name == "LIST":
        symbol = pairs.tag.referenced_object or pairs.tag
        items[_string(symbol.value)], pairs = pairs.value
    return items


def _string(item: Any) -> Any:
    if item.value is None:
        return NA
    if codec := _codec(item.info.gp):
        return item.value.decode(codec, "replace")
    with refused_as(
        f"invalid multibyte string {item.value[:40]!r}; convert it in R with iconv() and save again"
    ):
        return decoded(Contents("", item.value))


@cache
def _codec(flags: int) -> str | None:
    """The encoding that R marked on a string. Text in the machine's own encoding has no mark."""
    codecs = {CharFlags.ASCII: "ascii", CharFlags.UTF8: "utf-8", CharFlags.LATIN1: "cp1252"}
    return next((codec for mark, codec in codecs.items() if flags & mark), None)


def _elements(item: Any) -> Array:
    """An atomic vector as a bare array; integers with gaps are marked as whole."""
    kind = item.info.type.name
    if kind == "STR":
        return np.array([_string(element) for element in item.value], object)
    if kind not in ("LGL", "INT", "REAL"):
        raise _NoData("complex numbers or bytes" if kind in ("CPLX", "RAW") else "code or a fitted model")
    values, gaps = np.ma.getdata(item.value), np.ma.getmaskarray(item.value)
    if kind == "LGL":
        return with_missing(values.astype(bool), gaps)
    if kind == "INT":
        return np.where(gaps, NA, values).view(Integers) if gaps.any() else values.astype(np.int64)
    return np.where(gaps | np.isnan(values), NA, values)  # R's NA is a NaN that would signal


def _value(item: Any) -> Any:
    if item.info.type.name == "NILVALUE":
        return None
    values, attributes = _contents(item)
    names = _elements(attributes["names"]) if "names" in attributes else None
    if isinstance(values, list):
        labels = [""] * len(values) if names is None else names.tolist()
        if "row.names" in attributes:
            return _frame(labels, values, _elements(attributes["row.names"]))
        return RList(zip(labels, map(_value, values), strict=True))
    if isinstance(values, Coded):
        return values.as_factor(None if names is None else pd.Index(names, dtype=object))
    if "dim" in attributes:
        return _array(values, attributes)
    if names is not None:
        return named(values, names)
    return values if isinstance(values, Integers) else simplified(values)


def _contents(item: Any) -> tuple[Any, dict[str, Any]]:
    """A vector's elements as its class reads them, or a list's items; and its attributes."""
    attributes = _tagged(item.attributes)
    if item.info.type.name == "VEC":
        return item.value, attributes
    values, classes = _elements(item), _classes(attributes)
    if "factor" in classes:
        levels = [NA_LEVEL if level != level else level for level in _elements(attributes["levels"])]
        codes = np.where(missing(bare(values)), 0, bare(values)).astype(np.int64) - 1
        return Coded(codes, tuple(levels), "ordered" in classes), attributes
    for name in _SECONDS_IN.keys() & classes:
        moments = pd.to_datetime(bare(values) * _SECONDS_IN[name], unit="s", utc=True)
        zone = _elements(attributes["tzone"])[0] if "tzone" in attributes else ""
        values = moments.tz_convert(zone or "UTC").tz_localize(None).to_numpy()
    return values, attributes


def _classes(attributes: dict[str, Any]) -> list[str]:
    return _elements(attributes["class"]).tolist() if "class" in attributes else []


def _array(values: Array, attributes: dict[str, Any]) -> Any:
    values = values.reshape(_elements(attributes["dim"]), order="F")
    if "dimnames" not in attributes:
        return values if isinstance(values, Integers) else values.view(Vector)
    margins, about = _contents(attributes["dimnames"])
    titles = _elements(about["names"]).tolist() if "names" in about else [None] * len(margins)
    axes = [
        None if margin.value is None else pd.Index(_elements(margin), dtype=object, name=title)
        for margin, title in zip(margins, titles, strict=True)
    ]
    return labelled(bare(values), axes, "table" in _classes(attributes))


def _frame(names: list[str], items: list[Any], rows: Array) -> Frame:
    columns = [pair for name, item in zip(names, items, strict=True) for pair in _columns(name, item)]
    # R stores the row names 1 to n as NA and n.
    is_counted = len(rows) == 2 and rows.dtype != object and missing(bare(rows))[0]
    labels = from_one(abs(int(rows[1]))) if is_counted else row_labels(rows)
    return frame_of([name for name, _ in columns], [values for _, values in columns], labels)


def _columns(name: str, item: Any) -> list[tuple[str, Any]]:
    """A frame's column. One that is a matrix, as `scale` leaves, gives a column for each of its own."""
    values, attributes = _contents(item)
    if isinstance(values, list):
        raise _NoData(f"a frame whose column '{name}' is a list")
    if isinstance(values, Coded):
        return [(name, values.as_factor())]
    count = int(_elements(attributes["dim"])[1:].prod()) if "dim" in attributes else 1
    parts = [for_pandas(part) for part in values.reshape(count, len(values) // count)]
    return [(name if count == 1 else f"{name}.{place}", part) for place, part in enumerate(parts, 1)]
