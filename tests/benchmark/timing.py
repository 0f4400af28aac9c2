"""Times one job on each side, and checks that the sides give the same answer."""

import ast
import contextlib
import io
import json
import subprocess
import tempfile
import time
import warnings
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from tests.parity.record import RSCRIPT, ask_r
from tests.parity.to_r import Speller

SECONDS = 0.6  # each side repeats its statement for this long, and at least three times if it is quick


@dataclass(frozen=True)
class Side:
    """Source text: `setup` runs once, `statement` is timed, and `answer` gives numbers to compare."""

    statement: str
    answer: str = ""
    setup: str = ""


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


def best_time(run):
    times, started = [], time.perf_counter()
    while (spent := time.perf_counter() - started) < SECONDS or (len(times) < 3 and spent < 10):
        before = time.perf_counter()
        run()
        times.append(time.perf_counter() - before)
    return min(times) if len(times) < 20 else float(np.median(times))


def time_python(side, workspace):
    code = compile(side.statement, "<job>", "exec")
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        exec(side.setup, workspace)
        seconds = best_time(lambda: exec(code, workspace))
        answer = eval(side.answer, workspace) if side.answer else []
    return seconds, np.asarray(answer, float).ravel("F")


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

    setup = spell(job.rlike.setup)
    if isinstance(job.r, Side):
        return Side(job.r.statement, job.r.answer, f"{setup}\n{job.r.setup}")
    return Side(spell(job.rlike.statement), spell(job.rlike.answer), setup)


def time_r(side):
    request = json.dumps({"seconds": SECONDS, **vars(side)})
    command = [RSCRIPT, str(Path(__file__).with_name("timing.R"))]
    reply = subprocess.run(command, input=request, text=True, capture_output=True, check=False)
    if reply.returncode:
        raise RuntimeError(reply.stderr)
    result = json.loads(reply.stdout)
    return result["seconds"][0], np.asarray(result["answer"], float)


def measure(job):
    """Seconds for rlike and for each peer."""
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        workspace = {}
        exec("from rlike import *", workspace)
        seconds, ours = time_python(job.rlike, workspace)
        theirs = {name: time_python(side, dict(workspace)) for name, side in job.peers.items()}
        if job.r:
            theirs["R"] = time_r(in_r(job))
    for name, (_, answer) in theirs.items():
        size = np.nanmax(np.abs(answer), initial=0)
        np.testing.assert_allclose(ours, answer, atol=job.tolerance * size, err_msg=f"{job.name}: {name}")
    return seconds, {name: result[0] for name, result in theirs.items()}
