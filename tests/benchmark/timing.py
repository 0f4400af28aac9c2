"""Times source text in Python and in R, and checks that the sides give the same answer."""

import ast
import contextlib
import io
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from unittest import mock

import numpy as np

from rlike import print_, set_seed
from rlike.console.command import run_source, show
from rlike.core.settings import temporarily
from tests.parity.record import RSCRIPT, ask_r
from tests.parity.to_r import Speller
from tests.parity.transcript import tidy

SECONDS = 0.6
FAILURES = []


@dataclass(frozen=True)
class Side:
    """Source text: `setup` runs once and `statement` is timed, as at the console if it is `typed`.

    After one more run from a fixed seed, `answer` gives numbers to compare, and `shown` a printout.
    """

    statement: str
    answer: str = ""
    setup: str = ""
    shown: str = ""
    typed: bool = False


@dataclass(frozen=True)
class Job:
    """A Python peer starts from rlike's setup and adds its own.

    `r=True` spells rlike's side in R, where the same seed gives the same data; a Side is R code
    that follows that setup.
    """

    name: str
    rlike: Side
    r: Side | bool = True
    peers: dict[str, Side] = field(default_factory=dict)
    target: float = 2
    tolerance: float = 1e-6
    seconds: float = SECONDS


@dataclass(frozen=True)
class Result:
    seconds: float
    numbers: np.ndarray
    text: list[str]


def best_time(run, seconds=SECONDS):
    """Repeat for so many seconds, and three times unless that is slow. Quick runs are timed in batches."""
    times, batch, started = [], 1, time.perf_counter()
    while (spent := time.perf_counter() - started) < seconds or (len(times) < 3 and spent < 5 * seconds + 1):
        before = time.perf_counter()
        for _ in range(batch):
            run()
        if (took := time.perf_counter() - before) < 1e-4:
            batch *= 2
        else:
            times.append(took / batch)
    return min(times) if len(times) < 20 else float(np.median(times))


@lru_cache(maxsize=1)
def prepared(setup):
    workspace = {"__name__": "__main__"}
    exec(f"from rlike import *\n{setup}", workspace)
    return workspace


def time_python(side, workspace, seconds):
    code = compile(side.statement, "<job>", "exec")

    def run():
        exec(code, workspace)

    def typed():
        if run_source(side.statement, "<stdin>", workspace, stops_at_error=True):
            raise RuntimeError(f"the console refused {side.statement}")

    with mock.patch.object(sys, "displayhook", show):
        taken = best_time(typed if side.typed else run, seconds)
    set_seed(1)
    run()
    numbers = np.asarray(eval(side.answer or "[]", workspace), float).ravel("F")
    with contextlib.redirect_stdout(io.StringIO()) as printed, temporarily(max_print=60):
        if side.shown:
            print_(eval(side.shown, workspace))
    return Result(taken, numbers, tidy(printed.getvalue()))


@cache
def r_names():
    with tempfile.TemporaryDirectory() as scratch:
        return ask_r(Path(scratch), "names")


def in_r(job):
    speller = Speller(r_names())

    def spell(source):
        lines = source.splitlines()
        blocks = ["\n".join(lines[x.lineno - 1 : x.end_lineno]) for x in ast.parse(source).body]
        return "\n".join(map(speller.statement, blocks))

    ours = job.rlike
    setup = spell(ours.setup)
    if isinstance(job.r, Side):
        return replace(job.r, setup=f"{setup}\n{job.r.setup}")
    return Side(spell(ours.statement), spell(ours.answer), setup, spell(ours.shown), ours.typed)


@cache
def r_process():
    command = [RSCRIPT, str(Path(__file__).with_name("timing.R"))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(command, text=True, **pipes)


def time_r(side, seconds):
    r = r_process()
    print(json.dumps({"seconds": seconds, "folder": str(Path.cwd()), **vars(side)}), file=r.stdin, flush=True)
    reply = json.loads(r.stdout.readline() or '{"error": ["R stopped; are its packages installed?"]}')
    if "error" in reply:
        raise RuntimeError(f"R refused {side.statement}: {reply['error'][0]}")
    return Result(reply["seconds"][0], np.asarray(reply["numbers"], float), tidy("\n".join(reply["text"])))


def measure(job):
    """Seconds for rlike and for each peer."""
    with (
        Path(os.devnull).open("w") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
    ):
        workspace = dict(prepared(job.rlike.setup))
        ours, theirs = time_python(job.rlike, workspace, job.seconds), {}
        for name, side in job.peers.items():
            own = dict(workspace)
            exec(side.setup, own)
            theirs[name] = time_python(side, own, job.seconds)
    if job.r:
        theirs["R"] = time_r(in_r(job), job.seconds)
        np.testing.assert_equal(ours.text, theirs["R"].text, f"{job.name}: R's printout")
    for name, result in theirs.items():
        size = np.abs(result.numbers[np.isfinite(result.numbers)]).max(initial=0)
        np.testing.assert_allclose(
            ours.numbers, result.numbers, atol=job.tolerance * size, err_msg=f"{job.name}: {name}"
        )
    return ours.seconds, {name: result.seconds for name, result in theirs.items()}


def unless_failed(name, cells, width):
    """The cells of a row. One that fails, or whose sides disagree, is reported without ending the run."""
    try:
        return cells()
    except Exception as error:
        FAILURES.append(name)
        print(f"{name} failed: {error}", file=sys.stderr)
        return ["failed", *[""] * (width - 1)]
