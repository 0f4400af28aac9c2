"""How the time and the extra memory of a fit grow with its rows."""

import tracemalloc

from tests.benchmark.jobs.models import BINARY, GAPS, GROUPS, NORMAL, frame
from tests.benchmark.timing import best_time

HEADERS = ["Fit of 50 columns", "Rows", "ms", "Peak extra memory, MB", "Share of the frame's size"]
NARROW = 'd = d.astype(dict.fromkeys(d.select_dtypes(float), "float32"))'
FITS = {
    "lm": (NORMAL, "", 'summary(lm("y ~ .", data=d))'),
    "lm, missing values": (NORMAL, GAPS, 'summary(lm("y ~ .", data=d))'),
    "lm, a subset": (NORMAL, "", 'summary(lm("y ~ .", data=d, subset="V1 > -1"))'),
    "lm, 32-bit floats": (NORMAL, NARROW, 'summary(lm("y ~ .", data=d))'),
    "logistic glm": (BINARY, "", 'summary(glm("y ~ .", data=d, family=binomial))'),
    "lda": (GROUPS, "", 'lda("y ~ .", data=d)'),
}


def measured(setup, call):
    workspace = {}
    exec(f"from rlike import *\n{setup}", workspace)
    seconds = best_time(lambda: repr(eval(call, workspace)))
    tracemalloc.start()
    repr(eval(call, workspace))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    size = workspace["d"].memory_usage().sum()
    workspace.clear()
    return f"{1e3 * seconds:,.0f}", f"{peak / 1e6:,.0f}", f"{peak / size:.2f}"


def rows():
    for name, (response, more, call) in FITS.items():
        for n in (10**6, 10**7):
            yield name, f"{n:,}", *measured(frame(response, n) + more, call)
