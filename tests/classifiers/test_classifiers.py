import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, roc_auc_score
from sklearn.neighbors import KNeighborsClassifier

import rlike as r


@pytest.fixture
def generator():
    return np.random.default_rng(0)


def test_area_with_tied_scores_agrees_with_scikit_learn(generator):
    y = generator.integers(2, size=300)
    score = (y + generator.normal(size=300)).round(1)
    assert r.auc(y, score, quiet=True) == pytest.approx(roc_auc_score(y, score))


@pytest.mark.parametrize("direction", ["<", ">"])
def test_each_threshold_gives_back_its_own_point(generator, direction):
    curve = r.roc(
        generator.integers(2, size=50), generator.integers(9, size=50), direction=direction, quiet=True
    )
    assert r.coords(curve, curve.thresholds).equals(r.coords(curve))


def test_kappa_agrees_with_scikit_learn(generator):
    guess, truth = generator.integers(4, size=(2, 200))
    scores = r.confusionMatrix(r.factor(guess), r.factor(truth))
    assert scores.overall["Kappa"] == pytest.approx(cohen_kappa_score(guess, truth))


@pytest.mark.parametrize("columns", [2, 20])
@pytest.mark.parametrize("spread", [1, 1e6])
def test_neighbours_without_ties_agree_with_scikit_learn(generator, columns, spread):
    train, test = generator.normal(size=(2, 200, columns))
    train[0] *= spread
    classes = generator.integers(2, size=200)
    expected = KNeighborsClassifier(1, algorithm="kd_tree").fit(train, classes).predict(test)
    assert r.knn(train, test, classes).codes.tolist() == expected.tolist()


def test_constant_columns_change_no_vote_among_tied_neighbours(generator):
    cases, classes = generator.integers(20, size=(300, 2)) / 10, generator.integers(3, size=200)
    results = []
    for x in (cases, np.pad(cases, [(0, 0), (0, 10)])):
        r.set_seed(1)
        results.append(repr(r.knn(x[:200], x[200:], classes, k=4, prob=True)))
    assert results[0] == results[1]


def test_neighbours_refuse_columns_in_another_order():
    iris = r.data("iris")
    with pytest.raises(ValueError, match="another order"):
        r.knn(iris.iloc[:, [0, 1]], iris.iloc[:, [1, 0]], iris.Species)


@pytest.mark.parametrize("as_list", [True, False])
def test_partition_counts_from_one_and_pandas_refuses_it(as_list):
    iris = r.data("iris")
    drawn = r.createDataPartition(iris.Species, p=0.7, list=as_list)
    rows = drawn.Resample1 if as_list else drawn
    assert r.table(r.at(iris)[rows, :].Species).tolist() == [35, 35, 35]
    assert r.table(r.at(iris)[-rows, :].Species).tolist() == [15, 15, 15]
    for indexer in (iris, iris.loc, iris.iloc):
        with pytest.raises(IndexError, match="count from 1"):
            indexer[rows]


def test_column_of_a_partition_matrix_is_refused_too():
    iris = r.data("iris")
    rows = r.createDataPartition(iris.Species, times=2, list=False)
    for column in (rows.Resample2, rows["Resample2"], r.at(rows)[:, 2]):
        with pytest.raises(IndexError, match="count from 1"):
            iris.iloc[column]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: r.roc([0, 1, 1], [1, 2, np.inf], quiet=True), "Infinite"),
        (lambda: r.roc([0, 1, 1], [1, 2, r.NA], na_rm=False, quiet=True), "missing values"),
        (lambda: r.roc([0, 1], [1, 2], smooth=True), "unused argument"),
        (lambda: r.roc(r.data("mtcars"), "am", "mgp"), "did you mean 'mpg'"),
        (lambda: r.coords([0, 1]), "a result of roc"),
        (lambda: r.confusionMatrix(np.ones((2, 3))), "2 by 3"),
        (lambda: r.createDataPartition(r.data("iris")), "the outcome alone"),
        (lambda: r.createDataPartition([1, 2, r.NA]), "missing values"),
    ],
)
def test_error_names_the_cause_or_the_way_out(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


@pytest.mark.parametrize(("n", "k"), [(8, 7), (9, 1), (203, 5), (1999, 31)])
def test_neighbours_in_many_columns_vote_as_in_few(generator, n, k):
    cases, classes = generator.normal(size=(n + 1500, 3)).round(2), generator.integers(3, size=n)
    results = []
    for x in (cases, np.pad(cases, [(0, 0), (0, 10)])):
        r.set_seed(1)
        guess = r.knn(x[:n], x[n:], classes, k=k, prob=True)
        results.append([guess.codes.tolist(), r.attr(guess, "prob").tolist()])
    assert results[0] == results[1]
