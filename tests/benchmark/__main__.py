"""Print the benchmark's tables: python -m tests.benchmark [WORD...]

A word is `jobs`, `calls` or `growth` for that part, an area's module, or a piece of a job's name or
of a call. Needs the `benchmark` extra, and R as the recorder does.
"""

import contextlib
import os
import sys
import tempfile
import warnings

from tabulate import tabulate

from tests.benchmark import areas, calls, growth, jobs, survey, tally
from tests.benchmark.timing import FAILURES, measure, unless_failed

# On every side, these hold OpenBLAS to an older processor's kernels, and make each start compile its source.
PINS = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONDONTWRITEBYTECODE")
HEADERS = ["Job", "rlike, ms", "Fastest peer", "Peer, ms", "Times as fast", "Target"]


def job_row(job):
    return [job.name, *unless_failed(job.name, lambda: job_cells(job), 5)]


def job_cells(job):
    ours, theirs = measure(job)
    peer = min(theirs, key=theirs.get)
    ratio = theirs[peer] / ours
    verdict = f"{job.target:.2g}" + ("" if ratio >= job.target else " (missed)")
    return f"{1e3 * ours:,.3f}", peer, f"{1e3 * theirs[peer]:,.3f}", f"{ratio:.2f}", verdict


def print_table(title, headers, rows):
    done = []
    for row in rows:
        done.append([cell.replace("|", r"\|") for cell in row])
        if sys.stderr.isatty():
            print(row[0], file=sys.stderr)
    if done:
        table = tabulate(done, headers, tablefmt="github", disable_numparse=True)
        print(f"## {title}\n\n{table}\n", flush=True)
    return done


def main(words):
    def wanted(module, text):
        named = module.__name__.split(".")[2:]
        return not words or any(word in named or word in text for word in words)

    for area in areas(jobs):
        print_table(title_of(area), HEADERS, (job_row(x) for x in area.JOBS if wanted(area, x.name)))
    surveyed = {}
    for area in areas(calls):
        chosen = [(x, [call for call in x.listed() if wanted(area, call.source)]) for x in area.SURVEYS]
        rows = (row for x in chosen for row in survey.rows(*x))
        surveyed[title_of(area)] = print_table(title_of(area), survey.HEADERS, rows)
    print_table("Tally", tally.HEADERS, tally.rows(surveyed))
    if wanted(growth, ""):
        print_table("Growth", growth.HEADERS, growth.rows())


def title_of(area):
    return area.__doc__.splitlines()[0].rstrip(".")


if __name__ == "__main__":
    if any(pin in os.environ for pin in PINS):
        unpinned = {name: value for name, value in os.environ.items() if name not in PINS}
        os.execve(sys.executable, [sys.executable, "-m", "tests.benchmark", *sys.argv[1:]], unpinned)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        warnings.simplefilter("ignore")
        main(sys.argv[1:])
    sys.exit(f"{len(FAILURES)} rows failed" if FAILURES else 0)
