"""Reading and writing CSV files."""

from tests.benchmark.timing import Job, Side

TABLE = """
set_seed(1)
n = {}
kinds = c("low", "mid", "high")
d = data_frame(x=rnorm(n), y=round_(runif(n), 3), k=rpois(n, 4), g=sample(kinds, n, replace=True))
write_csv(d, "table.csv", row_names=False)
"""


def reading(rows):
    return Job(
        f"read_csv, {rows:,} rows",
        Side('e = read_csv("table.csv")', "c(sum_(e.x), sum_(e.k))", TABLE.format(rows)),
        peers={
            "pandas": Side('e = pd.read_csv("table.csv")', "[e.x.sum(), e.k.sum()]", "import pandas as pd")
        },
        target=1 / 1.2,
    )


JOBS = [
    reading(200),
    reading(10**6),
    Job(
        "write_csv, 100,000 rows",
        Side('write_csv(d, "out.csv")', 'sum_(read_csv("out.csv").x)', TABLE.format(10**5)),
        peers={"pandas": Side('d.to_csv("out.csv")', 'read_csv("out.csv").x.sum()')},
        target=1,
    ),
]
