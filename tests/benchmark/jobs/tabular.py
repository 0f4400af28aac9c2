"""Factors, tables and summaries of a million rows, and of a course's few hundred."""

from tests.benchmark.timing import Job, Side

LARGE = """
set_seed(1)
n = 1000000
d = data_frame(y=rnorm(n), x=runif(n), k=sample(50, n, replace=True), word=sample(letters, n, replace=True))
d["g"] = factor(sample(8, n, replace=True))
d["many"] = factor(sample(5000, n, replace=True))
"""
SMALL = "from rlike.datasets import Wage\nd = Wage"
PANDAS = "import pandas as pd; p = pd.DataFrame(d)"


def job(name, statement, answer, setup=LARGE, target=2, pandas=None):
    peers = {"pandas": Side(f"r = {pandas}", "r", PANDAS)} if pandas else {}
    return Job(name, Side(statement, answer, setup), peers=peers, target=target)


# The goal is to be level with R where R needs less than 50 ms, and twice as quick elsewhere.
JOBS = [
    job("factor of text, 1e6 rows", "r = factor(d.word)", "as_numeric(r)", target=1),
    job("factor of integers, 1e6 rows", "r = factor(d.k)", "as_numeric(r)", target=1),
    job("cut, 1e6 rows", "r = cut(d.y, 10)", "as_numeric(r)", target=1),
    job("table of a factor, 1e6 rows", "r = table(d.g)", "r", target=1),
    job("table of text by integers, 1e6 rows", "r = table(d.word, d.k)", "r"),
    job("tapply, 8 groups of 1e6 rows", "r = tapply(d.y, d.g, mean)", "r", target=1),
    job("tapply, 5000 groups of 1e6 rows", "r = tapply(d.y, d.many, mean)", "r", target=1),
    job("summary of a frame, 1e6 rows", "r = summary(d)", "dim(r)"),
    job("str of a frame, 1e6 rows", "str_(d)", "", target=1),
    job("table, 3000 rows", "r = table(d.race, d.education)", "r", SMALL, 1),
    job("tapply, 3000 rows", "r = tapply(d.wage, d.education, mean)", "r", SMALL, 1),
    job("summary of a frame, 3000 rows", "r = summary(d)", "dim(r)", SMALL, 1),
    job("str of a frame, 3000 rows", "str_(d)", "", SMALL, 1),
]
