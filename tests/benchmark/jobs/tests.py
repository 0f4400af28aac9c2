"""The classical tests, printed on course-sized samples and computed on large ones."""

from tests.benchmark.timing import Job, Side

SAMPLES = """\
set_seed(1)
x = rnorm({n})
y = x / 50 + rnorm({n})
g = factor(sample(4, {n}, replace=True))
h = factor(sample(3, {n}, replace=True))
"""
SCIPY = "from scipy import stats; a, b = np.asarray(x), np.asarray(y)"
# Each call, and SciPy's where it runs the same test.
CALLS = {
    "t_test(x, y)": "stats.ttest_ind(a, b, equal_var=False)",
    "cor_test(x, y)": "stats.pearsonr(a, b)",
    "wilcox_test(x, y)": "stats.mannwhitneyu(a, b)",
    "kruskal_test(x, g)": None,
    "chisq_test(g, h)": None,
}


def job(call, peer, n):
    statement = f"r = {call}\nprint_(r)"
    peers = {"scipy": Side(f"r = {peer}", "r.pvalue", f"import numpy as np; {SCIPY}")} if peer else {}
    name = f"{call.partition('(')[0]}, {n:,} values, printed"
    return Job(name, Side(statement, "r.p_value", SAMPLES.format(n=n)), peers=peers)


JOBS = [
    *(job(call, peer, n) for n in (100, 1_000_000) for call, peer in CALLS.items()),
    job("shapiro_test(x)", "stats.shapiro(a)", 100),
    job("fisher_test(g, h)", None, 100),
]
