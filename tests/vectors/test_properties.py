"""The quick ways for long input give what the plain ways give."""

import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from rlike import (
    NA,
    Inf,
    at,
    c,
    data,
    data_frame,
    format_,
    identical,
    matrix,
    mean,
    numeric,
    options,
    order,
    print_,
    rank,
    rep,
    round_,
    seq,
    sort,
    sprintf,
    which_max,
)
from rlike.base.covariance import standardised
from rlike.printing import numbers
from rlike.values.operators import ARITHMETIC, operate

RANDOM = np.random.default_rng(1)
KEYS = {
    "distinct": RANDOM.normal(size=5000),
    "tied": RANDOM.integers(-5, 5, 5000),
    "all but equal": 1 + RANDOM.integers(0, 9, 5000) * 2.0**-52,
    "huge integers": 2**60 + RANDOM.integers(0, 9, 5000),
    "special": RANDOM.choice([NA, -NA, Inf, -Inf, 0.0, -0.0, 1.0], 5000),
}


@pytest.mark.parametrize("key", KEYS.values(), ids=KEYS)
def test_order_is_a_stable_sort_with_missing_values_last(key):
    np.testing.assert_array_equal(order(key) - 1, np.argsort(key, kind="stable"))
    np.testing.assert_array_equal(order(key, decreasing=True) - 1, np.argsort(-key, kind="stable"))


@pytest.mark.parametrize("ties", ["average", "first", "min", "max"])
def test_ranks_agree_with_pandas(ties):
    np.testing.assert_array_equal(
        rank(KEYS["tied"], ties_method=ties), pd.Series(KEYS["tied"]).rank(method=ties)
    )


def test_the_mean_is_correctly_rounded():
    x = RANDOM.normal(size=3000) * 10.0 ** RANDOM.integers(-3, 3, 3000)
    assert mean(x) == float(sum(map(Fraction, x)) / len(x))


@pytest.mark.parametrize("seed", range(20))
def test_a_long_vector_gets_the_format_that_each_number_would_ask_for(seed, monkeypatch):
    random = np.random.default_rng(seed)
    x = np.round(random.normal(size=80) * 10.0 ** random.integers(-2, seed % 7, 80), seed % 5)
    quick = numbers.format_numbers(x, 1 + seed % 10)
    monkeypatch.setattr(numbers, "_SHORT", math.inf)
    assert quick == numbers.format_numbers(x, 1 + seed % 10)


@pytest.mark.parametrize("key", [(2, 3), (2, slice(None)), (slice(None), 1), (which_max(c(1, 2)), 1)])
def test_a_cell_row_or_column_is_the_same_by_the_short_cut(key):
    quick, plain = matrix(c(1, 2, 3, 4, 5, 6), 2), matrix(c(1, 2, 3, 4, 5, 6), 2)
    as_vectors = tuple(k if isinstance(k, slice) else c(k) for k in key)
    assert identical(at(quick)[key], at(plain)[as_vectors])
    at(quick)[key] = -at(quick)[key]
    at(plain)[as_vectors] = -at(plain)[as_vectors]
    assert identical(quick, plain)


def test_what_scale_learned_applies_to_new_rows():
    values = RANDOM.normal(size=(9, 2))
    scaled, centres, scales = standardised(values)
    np.testing.assert_array_equal(standardised(values[:2], centres, scales)[0], scaled[:2])


def test_a_huge_frame_writes_only_the_cells_that_it_shows():
    written = []

    class Cell:
        def __str__(self):
            written.append(self)
            return "cell"

    options(max_print=10)
    text = repr(data_frame(x=numeric(100000)).assign(cell=Cell()))
    assert text.endswith("omitted 99995 rows ]")
    assert len(written) <= 10


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: seq(1, 1e12), "much too small"),
        (lambda: rep(1, -1), "invalid 'times'"),
        (lambda: at(c(1, 2))[1 : 10**12], "too long a range"),
        (lambda: at(c(1, 2))[1:4:2], r"seq\(\)"),
        (lambda: at(data("cars"))[:, "sped"], "did you mean 'speed'"),
        (lambda: data("cars")[1, 2], r"at\(d\)\[i, j\]"),
        (lambda: mean(1, 2), r"mean\(c\(1, 2\)\)"),
        (lambda: mean(data("InsectSprays").count), r'df\["count"\]'),
        (lambda: sort(data("cars")), r"order\(d.x\)"),
        (lambda: c(pd.Timestamp("2020-01-01"), 1), "dates cannot stand among numbers"),
        (lambda: round_(1.5, NA), "not NA"),
        (lambda: format_(1.5, ".2f"), "sprintf"),
        (lambda: sprintf("95% of %d", 1), "too few arguments"),
        (lambda: sprintf("100%"), "%% for a percent sign"),
        (lambda: print_(data("cars"), rownames=False), "did you mean 'row_names'"),
        (lambda: options(digit=3), "did you mean 'digits'"),
    ],
)
def test_bad_input_is_refused_with_the_way_out(call, words):
    with pytest.raises((TypeError, ValueError, IndexError), match=words):
        call()


@pytest.mark.parametrize("symbol", ARITHMETIC)
def test_arithmetic_on_plain_numbers_is_the_same_by_the_short_cut(symbol):
    x = c(-2.5, -0.0, 1, 3, NA, math.inf)
    for other in (0, 2, -1, 0.5, math.nan, x[::-1]):
        for reflected, pair in ((False, (x, other)), (True, (other, x))):
            np.testing.assert_array_equal(x._operated(symbol, other, reflected), operate(symbol, *pair))
