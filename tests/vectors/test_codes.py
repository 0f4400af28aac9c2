"""The quick ways to code, count and sort values agree with the plain ones."""

import numpy as np
import pandas as pd
import pytest

from rlike import NA, Inf, as_character, c, factor, levels, rep
from rlike.values.atoms import bare
from rlike.values.collation import collation_key, dictionary_order
from rlike.values.distinct import code_order, sorted_codes, tally

POOLS = {
    "flags": np.array([True, False]),
    "one flag": np.array([True]),
    "integers": np.arange(-3, 9),
    "the whole range of a byte": np.arange(-126, 127),
    "sparse integers": np.array([5, 200, 900]),
    "huge integers": np.array([2**62, 2**62 + 1, -(2**62)]),
    "whole floats": np.array([1990.0, 1991, 1995, NA]),
    "a rare fraction": np.array([*[1.0, 2] * 400, 1.5, NA]),
    "a rare negative fraction": np.array([*[0.0, 2] * 400, -0.5]),
    "infinities": np.array([-Inf, 0, Inf, NA]),
    "only gaps": np.array([NA]),
    "dates": np.array(["2020-03-01", "NaT", "1960-01-01"], "M8[s]"),
}


@pytest.mark.parametrize("size", [0, 1, 40, 70_000])
@pytest.mark.parametrize("pool", POOLS.values(), ids=POOLS)
def test_codes_are_those_of_pandas(pool, size):
    values = np.random.default_rng(1).choice(pool, size)
    codes, distinct = sorted_codes(values)
    expected_codes, expected = pd.factorize(values, sort=True)
    np.testing.assert_array_equal(codes, expected_codes)
    np.testing.assert_array_equal(distinct, expected, strict=True)
    np.testing.assert_array_equal(code_order(codes), codes.argsort(kind="stable"))
    assert tally(codes, len(distinct)).tolist() == [(codes == k).sum() for k in range(len(distinct))]


def test_flags_with_gaps_and_near_ties_as_factors():
    assert levels(factor(c(True, NA, False))).tolist() == ["FALSE", "TRUE"]
    assert as_character(factor(rep(c(0.3, 0.1 + 0.2), 2))).tolist() == ["0.3"] * 4
    assert len(levels(factor(c(0.3, 0.1 + 0.2)))) == 1


@pytest.mark.parametrize("alphabet", ["ab _-1", "aAbB", "a\x7f", "aé", "\0\tb"])
def test_words_sort_by_their_keys(alphabet):
    rng = np.random.default_rng(1)
    for size in (0, 1, 3, 30):
        words = ["".join(alphabet[i] for i in rng.integers(len(alphabet), size=k % 5)) for k in range(size)]
        assert [words[i] for i in dictionary_order(words)] == sorted(words, key=collation_key)


def test_a_long_column_of_repeated_text_keeps_its_gaps():
    items = ["b", None, "", "a"] * 3001
    assert bare(pd.Series(items, dtype="str")).tolist() == [NA if item is None else item for item in items]


def test_long_text_is_coded_as_short_text_is():
    words = c("b", NA, "B", "a")
    short, long = factor(words), factor(rep(words, 2001))
    assert levels(long).tolist() == levels(short).tolist()
    assert long.codes.tolist() == short.codes.tolist() * 2001
