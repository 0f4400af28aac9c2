"""The distinct values of a vector, and the counts and order of codes."""

import itertools
from collections import defaultdict
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.types import Array, Ints
from rlike.numerics.blocks import CACHED_ROWS, row_blocks
from rlike.values.atoms import bare

_FEW = 16  # a comparison for each of so many codes is quicker than a count of all
_GLANCE = 1000  # so many elements show whether a vector repeats itself
_SHORT = 1000  # up to this length, sorting is quicker than setting up pandas' hash table


def code_type(n_levels: int) -> type[np.signedinteger]:
    """The integers in which pandas keeps the codes of so many levels."""
    return np.int8 if n_levels < 127 else np.int16 if n_levels < 32767 else np.int32


def sorted_codes(values: Array) -> tuple[Ints, Array]:
    """For each element its place among the distinct values, or -1 if it is missing; and those in order."""
    if len(values) <= _SHORT:
        return _by_sorting(values)
    return _by_offset(values) or _by_hashing(values)


def _by_sorting(values: Array) -> tuple[Ints, Array]:
    ordered = np.sort(values)
    is_first = ordered == ordered
    is_first[1:] &= ordered[1:] != ordered[:-1]
    distinct = ordered[is_first]
    codes = distinct.searchsorted(values).astype(code_type(len(distinct)))
    codes[codes == len(distinct)] = -1  # missing values sort last
    return codes, distinct


def _by_offset(values: Array) -> tuple[Ints, Array] | None:
    """Whole numbers in a narrow range are nearly their own codes. None for any others."""
    kind = values.dtype.kind
    if kind not in "bif" or (kind == "f" and (values[:50] > np.floor(values[:50])).any()):
        return None
    low, high = np.fmin.reduce(values).item(), np.fmax.reduce(values).item()
    if not (-(2**31) < low <= high < 2**31 and high - low < len(values)):
        return None
    low, span = int(low), int(high) - int(low) + 1
    with np.errstate(invalid="ignore"):
        offsets: Ints = values.astype(code_type(max(abs(low), abs(int(high)), span)))
    gaps = np.flatnonzero(offsets != values) if kind == "f" else np.empty(0, np.intp)
    if not np.isnan(values[gaps]).all():
        return None
    offsets -= low
    offsets[gaps] = -1
    is_used = tally(offsets[:: len(values) // _SHORT], span) > 0
    if not is_used.all():
        is_used = tally(offsets, span) > 0
    distinct = (np.flatnonzero(is_used) + low).astype(values.dtype)
    dtype = code_type(len(distinct))
    if len(distinct) == span:
        return offsets.astype(dtype, copy=False), distinct
    return np.append(is_used.cumsum() - 1, -1).astype(dtype).take(offsets), distinct


def _by_hashing(values: Array) -> tuple[Ints, Array]:
    codes, distinct = pd.factorize(values)
    order = distinct.argsort()
    places: Ints = np.full(len(order) + 1, -1, code_type(len(order)))
    places[order] = np.arange(len(order))
    return places.take(codes), distinct.take(order)


def few_distinct(items: Any) -> int:
    """How many values a glance finds in a long vector that repeats itself; 0 for any other."""
    if len(items) < 4 * _GLANCE:
        return 0
    found = len(pd.unique(bare(items[:: len(items) // _GLANCE])))
    return found if found <= 0.9 * _GLANCE else 0


def coded_objects(items: Array) -> tuple[Ints, Array] | None:
    """Codes for long text, and its words as they come, `NA` perhaps often. None if it is not all text."""
    # A dict uses the hash that each string keeps, which pandas works out anew.
    places = defaultdict[Any, int](itertools.count().__next__)
    codes = np.empty(len(items), np.intp)
    n_blocks = len(items) // CACHED_ROWS + 1
    for block, out in zip(np.array_split(items, n_blocks), np.array_split(codes, n_blocks), strict=True):
        try:
            found = itemgetter(*block.tolist())(places)
        except TypeError:  # an element cannot be hashed
            return None
        out[:] = np.frombuffer(bytes(found), np.uint8) if len(places) <= 256 else found
    # To a dict, 1 and True are one key, but they are written differently.
    is_text = all(isinstance(word, str) or word is None or pd.isna(word) for word in places)
    return (codes, bare(np.array(list(places), object))) if is_text else None


def tally(codes: Ints, n_levels: int) -> Ints:
    """How often each code from 0 occurs."""
    if len(codes) <= CACHED_ROWS or n_levels > CACHED_ROWS // 8:
        return np.bincount(np.add(codes, 1, dtype=np.intp), minlength=n_levels + 1)[1:]
    if n_levels <= _FEW and codes.itemsize == 1:
        return np.array([np.count_nonzero(codes == code) for code in range(n_levels)], np.intp)
    return np.sum([tally(codes[block], n_levels) for block in row_blocks(len(codes), CACHED_ROWS)], 0)


def code_order(codes: Ints) -> Ints:
    """The places of the elements, code after code. Those coded -1 come first."""
    if len(codes) < 100 or codes.itemsize == 1:
        return codes.argsort(kind="stable")
    # NumPy sorts numbers several times as fast as it orders them, so each code carries its place.
    bits = len(codes).bit_length()
    keys: Ints = codes.astype(np.int32 if int(codes.max()) < 2 ** (31 - bits) else np.int64)
    keys <<= bits
    keys |= np.arange(len(keys), dtype=keys.dtype)
    keys.sort()
    return np.bitwise_and(keys, 2**bits - 1, dtype=np.intp)
