"""Factors, tables and summaries of a million rows."""

from tests.benchmark.timing import Job, Side

SETUP = """
set_seed(1)
n = 1000000
d = data_frame(y=rnorm(n), x=runif(n), k=sample(50, n, replace=True), word=sample(letters, n, replace=True))
d["g"] = factor(sample(8, n, replace=True))
d["many"] = factor(sample(5000, n, replace=True))
"""


def job(name, statement, answer="r", target=2):
    return Job(f"{name}, 1e6 rows", Side(statement, answer, SETUP), target=target)


# The goal is to be level with R where R needs less than 50 ms, and twice as quick elsewhere.
JOBS = [
    job("factor of text", "r = factor(d.word)", "as_numeric(r)", target=1),
    job("factor of integers", "r = factor(d.k)", "as_numeric(r)", target=1),
    job("cut", "r = cut(d.y, 10)", "as_numeric(r)"),
    job("table of a factor", "r = table(d.g)", target=1),
    job("table of text by integers", "r = table(d.word, d.k)"),
    job("xtabs", 'r = xtabs("y ~ g + k", data=d)'),
    job("tapply in 8 groups", "r = tapply(d.y, d.g, mean)", target=1),
    job("tapply in 5000 groups", "r = tapply(d.y, d.many, mean)"),
    job("aggregate in 400 groups", 'r = aggregate("y ~ g + k", data=d, FUN=sd)', "r.y"),
    job("summary of a frame", "r = summary(d)", "dim(r)"),
    job("str of a frame", "str_(d)", "", target=1),
]
