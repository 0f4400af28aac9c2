"""The intervals and summaries that R lacks, with their coverage in seeded simulations."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, softmax
from scipy.stats import multivariate_normal

from rlike import Gamma, confint, data, glm, inverse_gaussian, lda, lm, predict, qda, summary

RUNS = 300
MEANS, PRIOR = np.array([[0, 0], [1.5, 0.5], [0.5, 1.8]]), np.array([0.5, 0.3, 0.2])
SHARED = [np.array([[1, 0.3], [0.3, 1]])] * 3
OWN = [np.eye(2), np.array([[1.5, 0.5], [0.5, 1]]), np.diag([0.6, 1.4])]
POINTS = np.array([[0.5, 0.5], [1.5, 1.5], [-0.5, 1]])


def grouped(random, covariances, n_rows):
    groups = random.choice(3, n_rows, p=PRIOR)
    factors = np.linalg.cholesky(covariances)[groups]
    points = MEANS[groups] + np.einsum("nij,nj->ni", factors, random.normal(size=(n_rows, 2)))
    return {"g": groups, "a": points[:, 0], "b": points[:, 1]}


@pytest.mark.parametrize(
    ("family", "inverse_link", "draw"),
    [
        ("binomial", expit, lambda random, mean: random.binomial(1, mean)),
        ("poisson", np.exp, lambda random, mean: random.poisson(mean)),
        (Gamma("log"), np.exp, lambda random, mean: random.gamma(5, mean / 5)),
    ],
)
def test_the_interval_for_a_glm_mean_covers(family, inverse_link, draw):
    random, x, new = np.random.default_rng(1), np.linspace(-2, 2, 150), np.array([-1.5, 0, 1])
    truth, hits = inverse_link(0.3 + 0.8 * new), []
    for _ in range(RUNS):
        fit = glm("y ~ x", {"x": x, "y": draw(random, inverse_link(0.3 + 0.8 * x))}, family)
        _, low, high = predict(fit, {"x": new}, type="response", interval="confidence").to_numpy().T
        hits.append((low < truth) & (truth < high))
    assert 0.925 < np.mean(hits) < 0.975


@pytest.mark.parametrize("family", [Gamma(), inverse_gaussian()])
def test_a_bound_past_the_links_range_is_infinite(family):
    fit = glm("y ~ x", {"x": [1, 2, 3, 4, 5], "y": [2, 3, 1.5, 5, 3]}, family)
    mean, low, high = predict(fit, {"x": 5}, type="response", interval="confidence", level=0.999).iloc[0]
    assert 0 < low < mean < high == np.inf


def test_a_normal_glm_has_the_intervals_of_lm():
    cars, new = data("cars"), {"speed": [5, 30]}
    for interval in ("confidence", "prediction"):
        expected = predict(lm("dist ~ speed", cars), new, interval=interval)
        assert_allclose(predict(glm("dist ~ speed", cars), new, interval=interval), expected)


def test_other_families_have_no_prediction_interval():
    with pytest.raises(ValueError, match=r'needs normal errors.*interval="confidence"'):
        predict(glm("am ~ wt", data("mtcars"), "binomial"), interval="prediction")


@pytest.mark.parametrize(("fit", "covariances"), [(lda, SHARED), (qda, OWN)])
def test_the_intervals_of_a_classifier_cover(fit, covariances):
    random, posterior_hits, mean_hits = np.random.default_rng(2), [], []
    densities = [multivariate_normal(*group).logpdf(POINTS) for group in zip(MEANS, covariances, strict=True)]
    truth = softmax(np.transpose(densities) + np.log(PRIOR), axis=1)
    for _ in range(RUNS):
        model = fit("g ~ a + b", grouped(random, covariances, 300))
        found = predict(model, {"a": POINTS[:, 0], "b": POINTS[:, 1]}, interval="confidence")
        posterior_hits.append((found.lwr.to_numpy() < truth) & (truth < found.upr.to_numpy()))
        low, high = confint(model).to_numpy().T
        mean_hits.append((low < MEANS.ravel()) & (MEANS.ravel() < high))
    assert 0.93 < np.mean(posterior_hits) < 0.97
    assert 0.93 < np.mean(mean_hits) < 0.97


@pytest.mark.parametrize(("fit", "covariances"), [(lda, SHARED), (qda, OWN)])
def test_a_prediction_set_is_the_smallest_that_reaches_the_level(fit, covariances):
    random = np.random.default_rng(3)
    model, new = fit("g ~ a + b", grouped(random, covariances, 1000)), grouped(random, covariances, 4000)
    found = predict(model, new, interval="prediction", level=0.9)
    members, posterior = found.set_.to_numpy(), found.posterior.to_numpy()
    held = (posterior * members).sum(axis=1)
    assert (held >= 0.9).all()
    assert (held - np.where(members, posterior, 1).min(axis=1) < 0.9).all()
    assert members[np.arange(4000), new["g"]].mean() >= 0.9


def test_wilks_test_is_that_of_a_manova():
    # R: summary(manova(as.matrix(iris[1:4]) ~ Species, iris), test = "Wilks")
    for prior in (None, [0.6, 0.2, 0.2]):
        found = summary(lda("Species ~ .", data("iris"), prior)).wilks
        assert_allclose(found.iloc[:4], [0.02343863, 199.1453, 8, 288], rtol=1e-6)
