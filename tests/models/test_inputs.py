"""Every kind of data, bad input, and fits that travel."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose

from rlike import at, coef, confint, glm, glm_nb, lda, lm, na_exclude, predict, qda, residuals, update

FORMS = {
    "nullable": lambda rows: rows.convert_dtypes(),
    "Arrow-backed": lambda rows: rows.convert_dtypes(dtype_backend="pyarrow"),
    "narrow": lambda rows: rows.astype({"w": "uint8", "k": "float32", "g": object}),
    "labelled": lambda rows: rows.set_index("g", drop=False),
    "two labels": lambda rows: rows.set_index(["g", "h"], drop=False),
    "dict": lambda rows: rows.to_dict("list"),
    "polars": pl.from_pandas,
    "Arrow": pa.Table.from_pandas,
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_any_form_of_the_data_gives_the_same_fit(form, sample):
    rows, formula = sample(), "y ~ a + I(w^9) + k + g * h + I(ok == 1)"
    rows.loc[3, "a"] = rows.loc[8, "g"] = None
    fit, plain = lm(formula, form(rows)), lm(formula, rows)
    pd.testing.assert_series_equal(coef(fit), coef(plain))
    assert_allclose(predict(fit, form(rows)), predict(plain, rows))
    assert "2 observations deleted" in repr(fit.summary())


@pytest.mark.parametrize("n_rows", [200, 60_000])
@pytest.mark.parametrize("form", ["nullable", "narrow"])
def test_a_fit_stays_as_it_was_when_its_data_change(form, n_rows, sample):
    rows, same = FORMS[form](sample(n_rows)), FORMS[form](sample(n_rows))
    fit, expected = (lm("k ~ a + w + h", x, weights="w", offset="ok", subset="b > 1.1") for x in (rows, same))
    for name, value in {"k": 9, "a": 0.5, "w": 7, "h": "u", "ok": 3}.items():
        at(rows)[rows.index < 100, name] = value
        rows.iloc[100:, rows.columns.get_loc(name)] = value
    assert_allclose(residuals(fit, "partial"), residuals(expected, "partial"))
    assert_allclose(residuals(fit, "pearson"), residuals(expected, "pearson"))


def test_residuals_find_their_rows_or_fail(sample):
    rows = sample(20).assign(a=lambda d: d.a.mask(d.index == 4))
    rows["r"] = residuals(lm("y ~ a", rows))
    assert rows.r.isna().tolist() == rows.a.isna().tolist()
    x, y = rows.a.to_numpy(), rows.y.to_numpy()
    with pytest.raises(IndexError, match="na_exclude"):
        rows["s"] = residuals(lm("y ~ x", {"x": x, "y": y}))
    rows["s"] = residuals(lm("y ~ x", {"x": x, "y": y}, na_action=na_exclude))
    assert_allclose(rows.s, rows.r)


@pytest.mark.parametrize("n_rows", [100, 20_000])
def test_a_pickled_fit_predicts_in_another_process(n_rows, sample, tmp_path):
    rows = sample(n_rows).assign(secret="not for the pickle")
    rhs = "poly(a, 2) + ns(b, 2) + cut(b, 2) + factor(w) + I(exp(a / 9) - mean(a)):C(h, Sum)"
    fits = [
        lm(f"y ~ {rhs}", rows),
        glm(f"ok ~ {rhs}", rows, "binomial"),
        lda(f"g ~ {rhs}", rows),
        qda("g ~ a", rows),
    ]
    assert b"not for the pickle" not in pickle.dumps(fits)
    (tmp_path / "fits").write_bytes(pickle.dumps((fits, rows.head(3))))
    code = (
        "import pickle; fits, d = pickle.load(open('fits', 'rb')); print([(f, f.predict(d)) for f in fits])"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert printed == f"{[(fit, fit.predict(rows.head(3))) for fit in fits]}\n"


def test_a_pickled_fit_updates_from_data_of_the_same_name(sample):
    rows = sample()
    fit = pickle.loads(pickle.dumps(lm("y ~ a", rows)))
    assert_allclose(coef(update(fit, ". ~ . + b")), coef(lm("y ~ a + b", rows)))
    with pytest.raises(ValueError, match="pass data= again"):
        update(pickle.loads(pickle.dumps(lm("y ~ a", sample()))), ". ~ . + b")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda d: lm("y ~ a +* b", d), r"unexpected '\*'\n    y ~ a \+\* b\n           \^"),
        (lambda d: lm("y ~ okk", d), "object 'okk' not found; did you mean 'ok'"),
        (lambda d: lm("y ~ lg(a)", d), "could not find function \"lg\"; did you mean 'log'"),
        (lambda d: lm("y ~ log(g)", d), r"non-numeric argument.*\(in log\(g\)\)"),
        (lambda d: lm("~ a", d), "no response"),
        (lambda d: lm(d, "y ~ a"), "must be a data frame|invalid formula"),
        (lambda d: lm("y ~ a", d.to_numpy()), "'data' must be a data frame"),
        (lambda d: lm("y ~ a", d.head(0)), r"0 \(non-NA\) cases: the data have no rows"),
        (lambda d: lm("y ~ a", d.assign(a=np.nan)), "every row misses a value of a"),
        (lambda d: lm("y ~ a", d.assign(a=None)), "every row misses a value of a"),
        (lambda d: lm("y ~ log(ok)", d), r"NA/NaN/Inf in 'x': log\(ok\) is infinite in row"),
        (lambda d: glm("log(ok) ~ a", d), "NA/NaN/Inf in 'y'"),
        (lambda d: lm("y ~ a", d, weights=[1, 2]), r"variable lengths differ \(found for '\(weights\)'\)"),
        (lambda d: lm("y ~ a", d, weights="g"), "'weights' must be a numeric vector"),
        (lambda d: lm("y ~ a", d, weights="0 * w"), "every weight is zero"),
        (lambda d: lm("y ~ a", d, subset=range(10)), "row numbers from 1 to 200"),
        (lambda d: lm("y ~ a", d, weight="w"), "did you mean 'weights'"),
        (lambda d: lm("y ~ a + I(2 * a)", d, singular_ok=False), "singular fit encountered"),
        (lambda d: glm("cbind(y, t) ~ a", d), "has 2 columns"),
        (lambda d: lm("y ~ g", d, contrasts={"g": "sum"}), "unknown contrast 'sum'"),
        (lambda d: glm("k ~ a", d, "binomial"), "y values must be 0 <= y <= 1: k has the value"),
        (lambda d: glm("ok ~ a", d, "binomal"), "did you mean 'binomial'"),
        (lambda d: glm("ok ~ a", d, "binomial", start=[0]), "length of 'start' should equal 2"),
        (lambda d: glm_nb("y ~ a", d), "negative values not allowed"),
        (lambda d: lda("g ~ a", d[d.g == "lo"]), "two groups are needed, but g has only lo"),
        (lambda d: lda("y ~ a", d), "200 groups in 200 rows"),
        (lambda d: lda("g ~ 1", d), "no predictors"),
        (lambda d: qda("g ~ a + I(2 * a)", d), "rank deficiency in group hi"),
        (lambda d: lda(d[["a", "b"]], d.g[:5]), "nrow.* and length.* are different"),
        (lambda d: confint(lm("y ~ a", d), level=95), "between 0 and 1"),
        (lambda d: confint(lm("y ~ a", d), "b"), "'parm' names b"),
        (
            lambda d: predict(lm("y ~ g", d), {"g": "top"}),
            "factor g has new level top; the model knows hi, lo, mid",
        ),
        (lambda d: predict(lm("y ~ a + b", d), {"a": [1, 2], "b": [1, 2, 3]}), "variable lengths differ"),
        (lambda d: predict(lm("y ~ a", d), [1, 2]), "'newdata' must be a data frame"),
        (lambda d: lm("y ~ a", d).coef[1], r"call \.coef\(\), or use the field \.coefficients"),
    ],
)
def test_bad_input_names_its_cause(call, message, sample):
    with pytest.raises((TypeError, ValueError), match=message):
        call(sample())


def test_polars_without_pyarrow_names_what_to_install():
    code = "import sys; sys.modules['pyarrow'] = None; import polars, rlike; "
    code += "rlike.lm('y ~ 1', polars.DataFrame({'y': [1]}))"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert run.stderr.endswith("pip install pyarrow\n")


@pytest.mark.parametrize("kind", [float, int])
def test_masked_values_are_missing(kind):
    x = np.ma.masked_array(np.array([1, 2, 4, 99, 5], kind), [0, 0, 0, 1, 0])
    assert_allclose(coef(lm("y ~ x", {"x": x, "y": [2, 4, 8, 0, 10]})), [0, 2], atol=1e-12)
