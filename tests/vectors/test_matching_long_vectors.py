import numpy as np
import pytest

from rlike import NA, c, match


@pytest.mark.parametrize("table", [c("b", NA, "a"), c(1, 2)], ids=["text", "numbers"])
def test_repeated_words_match_as_they_do_alone(table):
    words, picks = c("a", "b", "1", NA), np.random.default_rng(1).integers(0, 4, 20_000)
    expected = np.asarray(match(words, table))[picks]
    np.testing.assert_array_equal(np.asarray(match(np.asarray(words)[picks], table)), expected)
