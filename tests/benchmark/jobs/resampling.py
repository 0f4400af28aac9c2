"""Best subsets of many columns."""

from tests.benchmark.timing import Job, Side

ROWS = """\
set_seed(1)
x = matrix(rnorm({n} * {columns}), {n}) + rnorm({n})
d = as_data_frame(x)
d["y"] = as_numeric(x @ (rnorm({columns}) * {signal})) + rnorm({n})
"""


def subsets_job(n, columns, signal, method="exhaustive", nvmax=None):
    statement = f'r = summary(regsubsets("y ~ .", data=d, nvmax={nvmax or columns}, method="{method}"))'
    side = Side(statement, "r.rss", ROWS.format(n=n, columns=columns, signal=signal))
    return Job(
        f"regsubsets, {method}, {n:,} rows of {columns} {'useful' if signal else 'idle'} columns", side
    )


JOBS = [
    subsets_job(300, 20, 0.2),
    subsets_job(300, 20, 0),
    subsets_job(300, 32, 0),
    subsets_job(600, 40, 0, nvmax=8),
    subsets_job(600, 200, 0.1, "backward"),
    subsets_job(100_000, 40, 0.01, "forward"),
]
