"""What must hold on any data, and the places where R's own numbers are wrong."""

import pickle

import numpy as np
import pandas as pd
import pytest

from rlike import (
    Caution,
    augment,
    boxcox,
    bptest,
    coeftest,
    confint,
    dwtest,
    glm,
    lm,
    residuals,
    summary,
    tidy,
    vcovHC,
    vif,
)
from rlike.inference.assumptions import basis


def close(actual, expected):
    np.testing.assert_allclose(np.asarray(actual), np.asarray(expected), rtol=1e-8)


def test_vif_comes_from_the_regression_on_the_other_predictors(rows):
    table = vif(lm("y ~ x + z + g", rows))
    close(table.loc["x", "GVIF"], 1 / (1 - summary(lm("x ~ z + g", rows)).r_squared))


def test_vif_depends_on_neither_units_nor_contrasts(rows):
    recoded = lm("y ~ I(1e9 * x) + I(z + 1e4) + g", rows, contrasts={"g": "contr.helmert"})
    close(vif(recoded), vif(lm("y ~ x + z + g", rows)))


def test_vif_of_a_predictor_takes_in_its_transformations(rows):
    table = vif(lm("y ~ poly(x, 2) + factor(g)", rows), type="predictor")
    assert list(table.index) == ["x", "g"]
    close(table["GVIF"], vif(lm("y ~ poly(x, 2) + g", rows))["GVIF"])


def test_sums_over_many_blocks_equal_those_over_one(monkeypatch):
    x, noise = np.random.default_rng(1).normal(size=(2, 64 * 4 + 1))  # the last block has one row
    fit = lm("y ~ x", {"x": x, "y": 9 + x + noise})

    def answers():
        return [dwtest(fit).p_value, *np.ravel(vcovHC(fit)), *boxcox(fit, plotit=False).y]

    whole = answers()
    monkeypatch.setattr(basis, "_BLOCK_CELLS", 1)
    close(answers(), whole)


def test_boxcox_keeps_its_digits_when_a_power_fits_almost_perfectly(rows):
    rows["y"] = np.exp(rows.x + 1e-7 * rows.z)
    close(boxcox("y ~ x", 0, False, data=rows).y, -30 * np.log(lm("log(y) ~ x", rows).deviance()))


def test_an_aliased_column_does_not_change_dwtest(rows):
    close(dwtest("y ~ x + I(2 * x)", data=rows).p_value, dwtest("y ~ x", data=rows).p_value)


def test_the_order_of_dwtest_follows_the_rows_that_the_fit_kept(rows):
    rows.loc[[3, 17], "y"] = np.nan
    fit, expected = lm("y ~ x", rows), dwtest("y ~ x", data=rows.dropna().sort_values("z")).p_value
    close(dwtest(fit, order_by=rows.z).p_value, expected)
    close(dwtest(fit, order_by="~ z", data=rows).p_value, expected)


def test_the_variables_of_bptest_find_their_rows_by_label(rows):
    fit = lm("y ~ x", rows)
    close(bptest(fit, "~ z", data=rows.sort_values("z")).p_value, bptest(fit, "~ z", data=rows).p_value)


@pytest.mark.parametrize("type", ["HC0", "HC1", "HC3", "HC5"])
def test_rows_of_weight_zero_do_not_count_in_vcovHC(rows, type):
    weighted = lm("y ~ x", rows, weights="as.numeric(z > 0)")
    close(vcovHC(weighted, type), vcovHC(lm("y ~ x", rows, subset="z > 0"), type))


@pytest.mark.parametrize("check", [bptest, dwtest, lambda fit: boxcox(fit, plotit=False)])
def test_what_r_leaves_out_of_a_check_is_named(rows, check):
    with pytest.warns(Caution, match="offset"):
        check(lm("y ~ x + offset(z)", rows))
    with pytest.warns(Caution, match="family"):
        check(glm("y ~ x", rows, family="Gamma"))


def test_coefficient_tests_keep_their_degrees_of_freedom_through_a_pickle(rows):
    fit = lm("y ~ x", rows)
    close(confint(pickle.loads(pickle.dumps(coeftest(fit)))), confint(fit))


def test_reports_are_methods_and_share_no_memory_with_their_source(rows):
    fit, before = lm("y ~ x", rows), rows.copy()
    expected, report = np.array(fit.fitted()), fit.augment(data=rows)
    report.loc[:, ["x", ".fitted"]] = 0.0
    tidy(fit, exponentiate=True)
    pd.testing.assert_frame_equal(rows, before)
    close(fit.fitted(), expected)
    close(fit.tidy().estimate, fit.coefficients)


def test_a_column_of_augment_lands_on_its_own_rows_or_fails(rows):
    fit = lm("y ~ x", rows)
    assert ".rownames" not in augment(fit)
    rows["r"] = augment(fit)[".resid"]
    close(rows["r"], residuals(fit))
    with pytest.raises(IndexError, match="cannot tell which"):
        rows["r"] = augment(lm("y ~ x", rows, subset="z > 0"))[".resid"]
