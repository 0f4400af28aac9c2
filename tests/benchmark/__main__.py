"""Print the benchmark's table: python -m tests.benchmark [WORD...]

Only the jobs whose area or name holds one of the words run; `growth` is the table of time and memory by
rows. Needs the `benchmark` extra, and R as the recorder does.
"""

import importlib
import os
import pkgutil
import sys

from tabulate import tabulate

from tests.benchmark import growth, jobs
from tests.benchmark.timing import measure

# They hold OpenBLAS to an older processor's kernels, on every side.
PINS = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


def rows(words):
    for area in pkgutil.iter_modules(jobs.__path__):
        for job in importlib.import_module(f"{jobs.__name__}.{area.name}").JOBS:
            if not words or any(word == area.name or word in job.name for word in words):
                ours, theirs = measure(job)
                peer = min(theirs, key=theirs.get)
                ratio = theirs[peer] / ours
                verdict = f"{job.target:.2g}" + ("" if ratio >= job.target else " (missed)")
                print(f"{job.name}: {ratio:.2f}", file=sys.stderr)
                yield (
                    job.name,
                    f"{1e3 * ours:,.3f}",
                    peer,
                    f"{1e3 * theirs[peer]:,.3f}",
                    f"{ratio:.2f}",
                    verdict,
                )


if __name__ == "__main__":
    if any(pin in os.environ for pin in PINS):
        unpinned = {name: value for name, value in os.environ.items() if name not in PINS}
        os.execve(sys.executable, [sys.executable, "-m", "tests.benchmark", *sys.argv[1:]], unpinned)
    headers = ["Job", "rlike, ms", "Fastest peer", "Peer, ms", "Times as fast", "Target"]
    print(tabulate(rows(sys.argv[1:]), headers, tablefmt="github", disable_numparse=True))
    if "growth" in sys.argv or len(sys.argv) == 1:
        print("", tabulate(growth.rows(), growth.HEADERS, tablefmt="github", disable_numparse=True), sep="\n")
