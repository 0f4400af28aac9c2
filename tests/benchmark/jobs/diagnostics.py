"""A whole check of a regression."""

from tests.benchmark.calls.diagnostics import DATA
from tests.benchmark.timing import Job, Side

CHECK = """\
fit = lm("y ~ a + b + e + g", data=d)
print_(vif(fit))
print_(bptest(fit))
print_(outlierTest(fit))
r = head(cooks_distance(fit))
print_(r)
"""

JOBS = [
    Job(f"lm and four checks, {n:,} rows, printed", Side(CHECK, "r", f"set_seed(1)\nn = {n}\n{DATA}"))
    for n in (80, 1_000_000)
]
