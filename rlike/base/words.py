"""Work on text that is done once for each distinct word."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.arguments import flat, is_text_column
from rlike.core.types import Array, Ints
from rlike.values.atoms import NA, SCALARS, bare, categorical_of, kind_of, levels_of
from rlike.values.cells import words_of
from rlike.values.distinct import coded_objects, few_distinct
from rlike.values.factors import coded


def by_word(compute: Callable[[Array], Array], x: Any) -> Array:
    """`compute(flat(x))`, for a function that treats each element by itself."""
    if (factor := categorical_of(x)) is not None:
        return compute(np.array([*levels_of(factor), NA], object)).take(factor.codes)
    if (found := repeated_words(x)) is None:
        return compute(flat(x))
    codes, words = found
    return compute(words).take(codes)


def repeated_words(x: Any) -> tuple[Ints, Array] | None:
    """Codes, and the words in the order in which they come, if `x` is long text that repeats itself.

    `NA` may be among the words several times.
    """
    is_column = is_text_column(x)
    is_array = type(x) is not np.ma.MaskedArray and isinstance(x, np.ndarray) and x.dtype == object
    if not (is_column or is_array):
        return None
    items = x.array if is_column else x.view(np.ndarray).ravel("F")
    if not few_distinct(items) or kind_of(x) != "character":
        return None
    if is_column:
        codes, words = items.factorize(use_na_sentinel=False)
        return codes, bare(words)
    return coded_objects(items)


def combinations(vectors: Sequence[Any]) -> tuple[Ints, Iterator[tuple[str, ...]]] | None:
    """A code for each row, and every combination of words, if long vectors and single values have few."""
    long = [x for x in vectors if not isinstance(x, SCALARS)]
    if not all(
        isinstance(x, (np.ndarray, pd.Series, pd.Categorical)) and x.shape == long[0].shape for x in long
    ):
        return None
    if not long or long[0].ndim != 1:
        return None
    if not 0 < math.prod(map(few_distinct, long)) <= (size := len(long[0])) / 4:
        return None
    codes, choices = np.zeros(size, np.intp), []
    for x in vectors:
        if isinstance(x, SCALARS):
            choices.append(words_of(x))
            continue
        factor = coded(x)
        choices.append(["NA", *factor.levels])
        codes *= len(choices[-1])
        codes += factor.codes
        codes += 1
    return (codes, itertools.product(*choices)) if math.prod(map(len, choices)) <= size else None
