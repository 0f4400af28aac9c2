import pytest

import rlike as r

CARS = r.data("cars")
LONG = r.seq(1, 100_000)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: r.factor(CARS), "one column at a time"),
        (lambda: r.table(CARS.speed, useNA=True), '"no", "ifany", "always"'),
        (lambda: r.data_frame([[1, 2], [3, 4]]), "rows or columns"),
        (lambda: r.data_frame(*[CARS.speed]), "give names"),
        (lambda: r.matrix(CARS), "as_matrix"),
        (lambda: r.matrix(1, dimnames="a"), "must be a list"),
        (lambda: r.head(CARS, r.NA), "invalid 'n'"),
        (lambda: r.sapply(CARS, r.mean(CARS.speed)), "write FUN=mean"),
        (lambda: r.outer([1, 2], [3, 4], max), "a value for each pair"),
        (lambda: r.sweep(r.diag(3), 2, [1, 2]), "one value for each of 3"),
        (lambda: r.split(CARS, "speed"), "50 values, but 1 group"),
        (lambda: r.solve([[1, 1], [1, 1 + 3e-16]]), "computationally singular"),
        (lambda: r.setdiff(CARS, [1]), "two data frames, or two vectors"),
        (lambda: r.summary(r.mean), "no applicable method"),
        (lambda: r.subset(CARS, [True, False]), "2 flags, but there are 50 rows"),
        (lambda: r.subset(CARS, "sped > 4"), "did you mean 'speed'"),
        (lambda: r.with_(CARS, CARS.speed), "in a string"),
        (lambda: r.with_(CARS, "__import__('os')"), "could not find function"),
        (lambda: r.xtabs("dist ~ 1", CARS), "on the right"),
        (lambda: r.aggregate("dist ~ speed", CARS, r.unique), "same number of values"),
        (lambda: r.aggregate(CARS, [CARS.speed], r.mean, subset="dist > 9"), "go with a formula"),
    ],
)
def test_an_error_shows_the_way_out(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: r.matrix(0, 1e5, 1e5),
        lambda: r.diag(1e6),
        lambda: r.outer(LONG, LONG),
        lambda: r.expand_grid(LONG, LONG),
        lambda: r.interaction(LONG, LONG),
        lambda: r.gl(1e6, 1e6),
        lambda: r.cut(LONG, 1e12),
        lambda: r.table(LONG, LONG),
    ],
)
def test_a_result_past_the_limit_is_refused(call):
    with pytest.raises(ValueError, match=r"the limit is|2\^31"):
        call()
