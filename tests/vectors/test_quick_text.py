"""Long vectors are written, read and searched as each of their elements would be."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

from rlike import (
    NA,
    Inf,
    all_,
    any_,
    as_logical,
    as_numeric,
    as_vector,
    c,
    cumsum,
    duplicated,
    factor,
    identical,
    ifelse,
    is_element,
    match,
    max_,
    mean,
    nchar,
    paste,
    round_,
    sprintf,
    sum_,
    toupper,
    unique,
    zapsmall,
)
from rlike.base import combining
from rlike.printing.numbers import format_number
from rlike.printing.numerals import with_decimals, with_digits
from rlike.values import distinct

RANDOM = np.random.default_rng(3)
SPREAD = RANDOM.normal(size=600) * 10.0 ** RANDOM.integers(-5, 17, 600)
TENS = 10.0 ** np.arange(-5, 17)
NUMBERS = np.concatenate(
    [
        *(SPREAD, SPREAD.round(), SPREAD.round(3), np.arange(-40, 40) / 8, np.arange(-40, 40) / 200),
        *(TENS, 12 * TENS, np.nextafter(TENS, 0), TENS * (1 - 4e-8), [NA, Inf, -Inf, -0.0, 1e300]),
    ]
)
WORDS = RANDOM.choice(np.array(["a", "é", "", "12", NA, None], object), 9000)


@pytest.mark.parametrize("decimals", [0, 1, 2, 6, 18, 25])
def test_fixed_decimals_are_those_of_c(decimals):
    assert with_decimals(NUMBERS, decimals) == [f"{x:.{decimals}f}" for x in NUMBERS]


@pytest.mark.parametrize("digits", [1, 3, 7, 14, 15])
def test_significant_digits_are_those_of_each_number_alone(digits):
    write = partial(format_number, digits=digits)
    assert with_digits(NUMBERS, digits, write) == list(map(write, NUMBERS))


@pytest.mark.parametrize("pattern", ["%d", "%6d", "%f", "%9.2f", "%+.1f", "%-12.3e|", "%8s"])
def test_sprintf_fills_in_a_vector_as_it_does_each_element(pattern):
    x = np.rint(NUMBERS[::3]) if "d" in pattern else NUMBERS[::3]
    x = np.append(x, [NA, -Inf, -0.0])
    assert sprintf(pattern, x).tolist() == [sprintf(pattern, value) for value in x.tolist()]


@pytest.mark.filterwarnings("ignore:NAs introduced by coercion")
@pytest.mark.parametrize(
    "x",
    [
        WORDS,
        WORDS.reshape(-1, 3),
        pd.Series(WORDS, dtype="str"),
        RANDOM.integers(0, 400, 9000).astype(str).astype(object),
        np.array(["a", "b", 1, True] * 2000, object),
    ],
    ids=["vector", "matrix", "column", "many words", "mixed"],
)
def test_repeated_words_get_what_each_would(x, monkeypatch):
    def results():
        table = c("12", NA, "TRUE", "a", "12")
        found = [nchar(x), toupper(x), as_numeric(x), match(x, table), is_element(x, table)]
        found.append(paste(x, 1.5, NA, np.arange(x.size) % 3 * 1e5, factor(as_vector(x) == "a")))
        return found if x.ndim > 1 else [*found, unique(x)]

    once_each = results()
    monkeypatch.setattr(distinct, "_GLANCE", 10**6)
    assert all(map(identical, once_each, results(), strict=True))


@pytest.mark.parametrize("dtype", ["str", "string[python]", "boolean", "Int64"])
def test_a_column_with_gaps_gives_what_its_values_do(dtype):
    items = {"boolean": [True, None, False], "Int64": [3, None, 0]}.get(dtype, ["T", None, "no"])
    column = pd.Series(items * 3000, dtype=dtype, name="x")
    calls = [
        unique,
        duplicated,
        nchar,
        as_logical,
        partial(ifelse, yes="a", no="b"),
        partial(max_, na_rm=True),
    ]
    calls += [partial(is_element, table=c(items[0], NA)), partial(is_element, table=items[0])]
    if dtype in ("boolean", "Int64"):
        calls += [
            partial(total, na_rm=na_rm) for total in (sum_, mean, any_, all_) for na_rm in (True, False)
        ]
    for call in calls:
        assert identical(call(column), call(as_vector(column)))


@pytest.mark.parametrize("table", [c(2, 0, 2), c(NA, -0.0, Inf), np.arange(20)])
def test_numbers_match_alike_in_short_and_long_vectors(table):
    x = np.array([0.0, -0.0, 2, 2.5, NA, Inf])
    expected = np.tile(match(x, table), 900)
    np.testing.assert_array_equal(match(np.tile(x, 900), table), expected)
    np.testing.assert_array_equal(is_element(np.tile(x, 900), table), ~np.isnan(expected))


@pytest.mark.parametrize("text", ["1_000", "\uff11", "1e", "1 2"])
def test_only_what_r_reads_is_a_number(text):
    with pytest.warns(Warning, match="NAs introduced"):
        assert identical(as_numeric(c(" 1.5", text)), c(1.5, NA))


@pytest.mark.parametrize("parts", [(1, NA), ("a", "b"), (True, False), (c(1, 2), 3), (np.float64(1), 2**70)])
def test_values_of_one_type_join_as_any_others(parts, monkeypatch):
    quick = c(*parts), c(*parts, last=parts[0])
    monkeypatch.setattr(combining, "_of_one_type", lambda parts: None)
    for first, second in zip(quick, (c(*parts), c(*parts, last=parts[0])), strict=True):
        assert identical(first, second)
        assert (type(first), first.dtype) == (type(second), second.dtype)


def test_work_in_blocks_joins_up():
    x = RANDOM.normal(size=150_000)
    np.testing.assert_array_equal(cumsum(x), x.cumsum(dtype=np.longdouble).astype(float))
    np.testing.assert_array_equal(round_(x.reshape(-1, 3).T, 2), x.round(2).reshape(-1, 3).T)
    np.testing.assert_array_equal(zapsmall(np.append(x, 1e20))[:-1], np.rint(x))
