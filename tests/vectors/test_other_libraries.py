"""rlike's values go into NumPy, pandas, matplotlib and scikit-learn, and survive copying."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest

from rlike import (
    NA,
    as_integer,
    at,
    c,
    data,
    factor,
    head,
    list_,
    matrix,
    mean,
    names,
    order,
    scale,
    seq,
    setNames,
    table,
    which_max,
)

VALUES = {
    "vector": lambda: c(1.5, NA),
    "text": lambda: c("a", NA),
    "integers": lambda: as_integer(c(100000, NA)),
    "named": lambda: c(a=1, b=2),
    "column": lambda: data("airquality").Ozone,
    "factor": lambda: setNames(factor(c("u", "v")), c("a", "b")),
    "positions": lambda: order(c(2, 1)),
    "position": lambda: which_max(c(1, 2)),
    "named position": lambda: which_max(c(a=1, b=2)),
    "scaled vector": lambda: scale(c(1, 2, 4)),
    "scaled frame": lambda: scale(data("women")),
    "one-way table": lambda: table(g=c(1, 1, 2)),
    "two-way table": lambda: table(c(1, 2), c(1, 2)),
    "three-way table": lambda: table(c(1, 2), c(1, 2), c(1, 2)),
    "frame": lambda: head(data("iris")),
    "list": lambda: list_(a=1, b=c(1, 2)),
}


@pytest.mark.parametrize("make", VALUES.values(), ids=VALUES)
def test_a_copy_or_a_pickle_looks_the_same(make):
    value = make()
    for clone in (copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value))):
        assert (type(clone), repr(clone)) == (type(value), repr(value))


@pytest.mark.parametrize("make", VALUES.values(), ids=VALUES)
def test_a_notebook_shows_rs_text(make):
    formatters = pytest.importorskip("IPython.core.formatters")
    value = make()
    assert formatters.DisplayFormatter().format(value)[0] == {"text/plain": repr(value)}


@pytest.mark.parametrize(
    "step",
    [
        lambda d: d.drop_duplicates("cyl"),
        lambda d: d.describe(),
        lambda d: d.pct_change(),
        lambda d: d.groupby("cyl").mpg.mean(),
        lambda d: d.query("mpg > 25 and am == 0"),
        lambda d: d.where(d > 10),
        lambda d: (d - d.mean()) / d.std(),
        lambda d: d.nlargest(3, "hp"),
        lambda d: d.loc[:, d.dtypes == np.dtype(float)],
    ],
)
def test_pandas_treats_a_frame_as_its_own(step):
    ours, theirs = step(data("mtcars")), step(pd.DataFrame(data("mtcars")))
    assert ours.index.equals(theirs.index)
    np.testing.assert_array_equal(ours.to_numpy(), theirs.to_numpy())


def test_numpy_treats_a_square_matrix_as_its_own():
    m = matrix(c(1, 2, 4, 9), 2)
    for function in (
        np.cov,
        np.linalg.inv,
        np.log,
        lambda x: x.std(axis=0),
        lambda x: np.average(x, 0, [1, 2]),
    ):
        np.testing.assert_array_equal(function(m), function(np.asarray(m)))


def test_matplotlib_draws_them():
    from matplotlib.figure import Figure

    axes, counts = Figure().subplots(), table(c("a", "a", "b"))
    axes.contour(matrix(seq(1, 9), 3))
    axes.boxplot(matrix(seq(1, 6), 3))
    assert axes.plot(seq(1, 2), c(a=3, b=4))[0].get_xydata().tolist() == [[1, 3], [2, 4]]
    assert [bar.get_height() for bar in axes.bar(names(counts), counts)] == [2, 1]


def test_scikit_learn_fits_them():
    neighbors = pytest.importorskip("sklearn.neighbors")
    iris = data("iris")
    x = scale(at(iris)[:, 1:4])
    assert mean(neighbors.KNeighborsClassifier(1).fit(x, iris.Species).predict(x) == iris.Species) == 1


@pytest.mark.parametrize(
    "step",
    [
        lambda d, plain: d.where(d > 5, plain),
        lambda d, plain: d.combine_first(plain),
        lambda d, plain: d.align(plain)[0],
        lambda d, plain: d.pipe(lambda x: pd.concat([x, plain])),
        lambda d, plain: d.merge(plain),
        lambda d, plain: d.groupby("speed").apply(lambda _: plain),
        lambda d, plain: d.transform(lambda x: plain[x.name]),
        lambda d, plain: d.astype({"speed": float}),
    ],
)
def test_a_plain_frame_keeps_its_class_beside_one_of_ours(step):
    cars = data("cars")
    plain = pd.DataFrame(cars)
    assert isinstance(step(cars, plain), pd.DataFrame)
    assert type(plain) is pd.DataFrame
