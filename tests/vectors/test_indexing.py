"""`at` gives the same by its short cuts, and an assignment reaches nothing but its target."""

import numpy as np
import pandas as pd
import pytest

from rlike import (
    NA,
    as_integer,
    as_matrix,
    at,
    c,
    cbind,
    data,
    data_frame,
    list_,
    lm,
    matrix,
    order,
    rownames,
)
from rlike.base import indexing
from rlike.core.naming import make_unique
from rlike.values.frames import frame_of
from rlike.values.labels import from_one, told_apart

ALL = slice(None)
VALUES = {
    "vector": lambda: c(1.5, NA, 3),
    "integers": lambda: as_integer(c(1, NA, 100000)),
    "text": lambda: c("u", NA, "w"),
    "flags": lambda: c(True, False, True),
    "column": lambda: data_frame(x=c(1.5, 2, 3)).x,
    "matrix": lambda: matrix(c(1, 2, 3, 4, 5, 6), 3),
    "one-column matrix": lambda: matrix(c(1, 2, 3)),
    "named matrix": lambda: cbind(a=c(1, 2, 3), b=4),
    "frame": lambda: data_frame(a=c(1.5, NA, 3), b=c("u", "v", "w")),
    "list": lambda: list_(a=1, b="u"),
}
KEYS = [
    1,
    2.5,
    3,
    4,
    -1,
    [2],
    order(c(3, 1, 2)),
    (2, 1),
    (3, 2),
    (1, "a"),
    ("2", "b"),
    (2, ALL),
    (ALL, 1),
    (4, 1),
]


def outcome(make, key, value):
    x = make()
    try:
        if value is None:
            x = at(x)[key]
        else:
            at(x)[key] = value
    except (IndexError, ValueError, TypeError) as error:
        return str(error)
    return type(x), repr(x)


@pytest.mark.parametrize("make", VALUES.values(), ids=VALUES)
def test_the_short_cuts_change_no_result(make, monkeypatch):
    cases = [(key, value) for key in KEYS for value in (None, 7, 0.5, True, "z", c(7, 8), c(7, 8, 9))]
    quick = [outcome(make, *case) for case in cases]
    monkeypatch.setattr(indexing, "quickly_read", lambda *_: None)
    monkeypatch.setattr(indexing, "quickly_written", lambda *_: False)
    assert quick == [outcome(make, *case) for case in cases]


@pytest.mark.parametrize(("name", "value"), [("Sepal.Width", 99), ("Species", "virginica")])
def test_a_changed_cell_shows_in_nothing_made_before(name, value):
    iris = data("iris")
    fit = lm("Sepal.Length ~ .", iris)
    made = [iris[name], at(iris)[:, :], at(iris)[:, c(name, "Petal.Width")], as_matrix(at(iris)[:, 1:4])]
    before = list(map(repr, made))
    at(iris)[1, name] = value
    assert iris[name].iloc[0] == value
    assert list(map(repr, made)) == before
    assert repr(data("iris")[name]) == before[0]
    np.testing.assert_array_equal(fit.residuals, lm("Sepal.Length ~ .", data("iris")).residuals)


def test_a_frame_on_read_only_memory_takes_a_cell():
    values = np.zeros(3)
    values.flags.writeable = False
    frame = frame_of(["x"], [values], from_one(3), copy=False)
    at(frame)[2, "x"] = 1
    assert (frame.x.tolist(), values.sum()) == ([0, 1, 0], 0)


def test_a_row_of_a_long_matrix_changes_alone():
    m = cbind(a=np.zeros(50_000), b=1)
    shared = m.copy(deep=False)
    for row in (2, 3, 4):
        at(m)[row, :] = c(7, row)
    assert m.to_numpy()[:5].tolist() == [[0, 1], [7, 2], [7, 3], [7, 4], [0, 1]]
    assert shared.to_numpy().sum() == 50_000


def test_the_last_text_for_a_repeated_row_stays():
    frame = data_frame(s=c("a", "b", "c"))
    at(frame)[c(2, 1, 2), "s"] = c("x", "y", "z")
    assert frame.s.tolist() == ["y", "z", "c"]


def test_a_frame_grows_in_place_and_keeps_its_attributes():
    frame = data_frame(x=1, s="a")
    frame.attrs["note"] = "kept"
    for row in (2, 3):
        at(frame)[row, :] = list_(row, "b")
    assert (rownames(frame).tolist(), frame.x.tolist()) == (["1", "2", "3"], [1, 2, 3])
    assert frame.attrs == {"note": "kept"}


@pytest.mark.parametrize(
    ("low", "high", "size"),
    [(0, 3, 0), (0, 3, 40), (1, 500, 500), (9000, 9900, 900), (-2, 2, 9), (0, 2**40, 200)],
)
def test_repeated_row_numbers_are_told_apart_as_names_are(low, high, size):
    rows = np.random.default_rng(1).integers(low, high, size)
    assert told_apart(pd.Index(rows)).tolist() == make_unique(list(map(str, rows.tolist())))
