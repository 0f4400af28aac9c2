"""Cross-validation, the bootstrap and best subsets."""

from tests.benchmark.timing import Job, Side

ROWS = """\
set_seed(1)
x = matrix(rnorm({n} * {columns}), {n}) + rnorm({n})
d = as_data_frame(x)
d["y"] = as_numeric(x @ (rnorm({columns}) * {signal})) + rnorm({n})
"""
SLOPES = """\
def slopes(rows, index):
    return coef(lm("y ~ V1 + V2", data=rows, subset=index))
def centre(values, index):
    return mean(at(values)[index])
"""


def validation_job(name, n, model, folds):
    setup = ROWS.format(n=n, columns=5, signal=0.3) + f"fit = glm({model}, data=d)"
    side = Side(f"set_seed(2)\nr = cv_glm(d, fit, K={folds})", "r.delta", setup)
    return Job(f"cv_glm, {name}, {folds} folds of {n:,} rows", side, target=20 if folds == n else 2)


def boot_job(name, arguments):
    setup = ROWS.format(n=100, columns=2, signal=1) + SLOPES
    return Job(f"boot of {name}", Side(f"set_seed(2)\nr = boot({arguments})", "r.t", setup), target=1)


def subsets_job(n, columns, signal, method="exhaustive", target=1 / 30):
    statement = f'r = summary(regsubsets("y ~ .", data=d, nvmax={columns}, method="{method}"))'
    side = Side(statement, "r.rss", ROWS.format(n=n, columns=columns, signal=signal))
    name = f"regsubsets, {method}, {n:,} rows of {columns} {'useful' if signal else 'idle'} columns"
    return Job(name, side, target=target)


JOBS = [
    validation_job("linear", 400, '"y ~ poly(V1, 2) + V2"', 400),
    validation_job("spline", 400, '"y ~ ns(V1, df=4)"', 10),
    validation_job("logistic", 400, '"I(y > 0) ~ .", family=binomial', 10),
    validation_job("logistic", 100_000, '"I(y > 0) ~ .", family=binomial', 10),
    boot_job("a small lm", "d, slopes, R=200"),
    boot_job("a mean", "d.y, centre, R=2000"),
    subsets_job(300, 20, 0.2),
    subsets_job(300, 20, 0),
    subsets_job(300, 36, 0, target=2),
    subsets_job(100_000, 40, 0.01, "forward", target=2),
]
