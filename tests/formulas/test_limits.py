"""Input past a limit gets a quick refusal, and any text gives a formula or our own error."""

import contextlib
import pickle
import random
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest

from rlike import as_formula, coef, data, lm, model_matrix, predict, update
from rlike.language.syntax import FormulaError

PAST_THE_LIMITS = """
import resource
import numpy as np, pandas as pd
from rlike import lm

rows = pd.DataFrame(np.random.default_rng(0).normal(size=(100_000, 41))).add_prefix("x")
ids = rows.assign(id=rows.index, g=rows.index % 1000, h=rows.index % 999).astype(dict.fromkeys('gh', str))
ids['id'] = ids.id.astype(str)
lm("x0 ~ x1", rows)
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 2**29,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
for formula, frame in [
    ("x0 ~ .^20", rows),
    ("x0 ~ id", ids),
    ("x0 ~ g * h", ids),
    ("x0 ~ " + "(" * 10_000 + "x1" + ")" * 10_000, rows),
    ("x0 ~ " + "x1 + " * 100_000 + "x1", rows),
    ("x0 ~ " + " * ".join(rows.columns[1:]), rows),
    ("x0 ~ poly(x1, 1e9, raw = TRUE)", rows),
    ("x0 ~ I(1:1e12)", rows),
]:
    try:
        lm(formula, frame)
    except ValueError as error:
        print(str(error).splitlines()[0])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory through /proc")
def test_refusals_fit_under_a_cap_on_memory_and_time():
    run = subprocess.run([sys.executable, "-c", PAST_THE_LIMITS], capture_output=True, text=True, check=True)
    causes = [
        "10,000 terms",
        "100,000 levels",
        "widest term is g:h",
        "nested",
        "characters",
        "10,000 terms",
        "degree",
        "1e+12",
    ]
    for line, cause in zip(run.stdout.splitlines(), causes, strict=True):
        assert cause in line


def test_two_thousand_plain_terms_work():
    rows = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 2001))).add_prefix("x")
    total = " + ".join(rows.columns[1:])
    fit = pickle.loads(pickle.dumps(update(lm(f"x0 ~ {total}", rows), ". ~ . - x1")))
    assert (len(coef(fit)), fit.rank) == (2000, 30)
    assert "x2000" in repr(fit)
    summed = lm(f"x0 ~ I({total})", rows)
    np.testing.assert_allclose(predict(summed, rows), summed.fitted_values)


PIECES = [
    *"+-*:/^()~.,[]$=!&|<>`'\"01 \\#%",
    " %in% ",
    "wt",
    "hp",
    "am",
    "log(",
    "I(",
    "poly(",
    "factor(",
    "C(",
    "c(",
    "NA",
    "é",
]


def test_any_text_gives_a_formula_or_our_own_error():
    source, mtcars, read = random.Random(0), data("mtcars"), 0
    for _ in range(8000):
        text = source.choice(["mpg ~ ", "mpg ~ wt ", ""]) + "".join(
            source.choices(PIECES, k=source.randint(0, 7))
        )
        with contextlib.suppress(FormulaError):
            formula = as_formula(text)
            read += 1
            assert as_formula(str(formula)) == formula
            with warnings.catch_warnings(action="ignore"):
                try:
                    model_matrix(formula, mtcars)
                except ValueError as error:
                    assert (
                        isinstance(error, FormulaError)
                        or "lengths differ" in str(error)
                        or "levels" in str(error)
                    )
    assert read > 200


@pytest.mark.parametrize(
    "text", ["eval('1')", "__import__('os')", "sys.exit(1)", "np.load('x')", "open('x', 'w')"]
)
def test_a_formula_reaches_no_builtin_and_no_module(text):
    with pytest.raises(FormulaError, match="could not find function"):
        lm(f"mpg ~ {text}", data("mtcars"))


def test_a_column_name_is_never_run():
    name = "__import__('os').abort()"
    assert list(coef(lm("y ~ .", {"y": [1, 2, 4], name: [1, 0, 2]})).index) == ["(Intercept)", f"`{name}`"]
