"""What must hold for any data, without a copy of R."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from rlike import Gamma, coef, fitted, glm, lda, lm, predict, qda, residuals, summary, vcov
from rlike.formulas import columns, frames
from rlike.models.links import link_named

REGRESSIONS = {
    "lm": lambda rhs, rows, **more: lm(f"y ~ {rhs}", rows, **more),
    "logistic": lambda rhs, rows, **more: glm(f"ok ~ {rhs}", rows, "binomial", **more),
    "poisson": lambda rhs, rows, **more: glm(f"k ~ {rhs}", rows, "poisson", **more),
    "gamma": lambda rhs, rows, **more: glm(f"t ~ {rhs}", rows, Gamma("log"), **more),
}
each_regression = pytest.mark.parametrize("fit", REGRESSIONS.values(), ids=REGRESSIONS)
each_classifier = pytest.mark.parametrize("fit", [lda, qda])


@each_regression
def test_a_weight_of_two_is_a_repeated_row(fit, sample):
    rows = sample()
    repeated = rows.loc[rows.index.repeat(rows.w)]
    assert_allclose(coef(fit("a + g", rows, weights="w")), coef(fit("a + g", repeated)), rtol=1e-6)


@each_regression
def test_the_order_of_rows_does_not_matter(fit, sample):
    rows = sample()
    assert_allclose(
        vcov(fit("a * g", rows)), vcov(fit("a * g", rows.sample(frac=1, random_state=0))), rtol=1e-8
    )


@each_regression
@pytest.mark.parametrize("n_rows", [200, 20_000])
def test_a_unit_changes_only_its_own_coefficient(fit, n_rows, sample):
    rows = sample(n_rows)
    rescaled = fit("a + b", rows.assign(a=rows.a * 1e9, b=rows.b * 1e-9))
    assert_allclose(coef(rescaled) * [1, 1e9, 1e-9], coef(fit("a + b", rows)), rtol=1e-9)


@each_regression
def test_predicting_the_training_rows_gives_the_fitted_values(fit, sample):
    rows = sample()
    model = fit("poly(a, 2) + ns(b, 3) * h + cut(a, 3) + I(b - mean(b)):g + offset(b / 10)", rows)
    assert_allclose(predict(model, rows, type="response"), fitted(model), rtol=1e-10)
    assert_allclose(predict(model, rows.iloc[[7]], type="response"), fitted(model).iloc[7], rtol=1e-10)


@each_regression
@pytest.mark.parametrize(
    "rhs",
    [
        "a + b + g + h",
        "a * g * h - 1",
        "poly(a, 3):g + ordered(w) + offset(b / 5)",
        "g:h + a + I(2 * a)",
        "g + a + h + factor(w) + cut(b, 12):a + g:b",
        "cut(b, 45) + a + cut(rank(y + t), 42):a",
        "I(a + 1e6) + bs(b, 5)",
    ],
)
def test_columns_and_codes_give_what_patsys_matrix_gives(fit, rhs, sample, monkeypatch):
    rows = sample(3000)
    rows.loc[5, "a"] = rows.loc[5, "a"] if "poly" in rhs else np.nan
    results = []
    for cells in (0, np.inf):
        monkeypatch.setattr(columns, "_MOST_DENSE_CELLS", cells)
        monkeypatch.setattr(frames, "_MANY_ROWS", cells)
        model = fit(rhs, rows, weights="w")
        results.append(
            (model.matrix, coef(summary(model)), residuals(model), predict(model, se_fit=True).se_fit)
        )
    (coded, *fast), (dense, *plain) = results
    assert type(coded) is not type(dense)
    assert_allclose(coded.whole(), dense.whole(), rtol=1e-13, atol=1e-15)
    for ours, theirs in zip(fast, plain, strict=True):
        assert_allclose(ours, theirs, rtol=1e-6, atol=1e-8)


@each_classifier
def test_large_and_small_classifiers_agree(fit, sample, monkeypatch):
    rows, results = sample(3000), []
    rows.loc[[5, 70], "a"] = np.nan
    for cells in (0, np.inf):
        monkeypatch.setattr(frames, "_MANY_ROWS", cells)
        monkeypatch.setattr(columns, "_MOST_DENSE_CELLS", cells)
        model = fit("g ~ a + I(b + 1000) + h", rows)
        results.append((model.means, predict(model).posterior))
    for ours, theirs in zip(*results, strict=True):
        assert_allclose(ours, theirs, rtol=1e-9)


@each_classifier
def test_leaving_one_out_equals_refitting_without_the_row(fit, sample):
    rows, prior = sample(40), [0.2, 0.3, 0.5]
    refitted = [predict(fit("g ~ a + b", rows.drop(i), prior), rows.loc[[i]]).posterior for i in rows.index]
    assert_allclose(fit("g ~ a + b", rows, prior, CV=True).posterior, np.vstack(refitted), rtol=1e-9)


@pytest.mark.parametrize("n_rows", [103, 30_001])
def test_equal_rows_get_bit_equal_predictions(n_rows, sample):
    rows = sample(n_rows).assign(a=lambda d: d.a.round(), b=lambda d: d.b.round(1))
    rows["p"] = fitted(glm("ok ~ a + b + g", rows, "binomial"))
    assert rows.groupby(["a", "b", "g"]).p.nunique().max() == 1


@pytest.mark.parametrize(
    "name", ["logit", "probit", "cauchit", "cloglog", "identity", "log", "sqrt", "inverse", "1/mu^2"]
)
def test_a_link_undoes_its_inverse_and_knows_its_slope(name):
    link, means = link_named(name), np.linspace(0.05, 0.95, 7)
    eta = link.to_eta(means)
    back, slope = link.mean_and_slope(eta)
    assert_allclose(back, means)
    assert_allclose(
        slope, (link.mean_and_slope(eta + 1e-6)[0] - link.mean_and_slope(eta - 1e-6)[0]) / 2e-6, rtol=1e-4
    )
