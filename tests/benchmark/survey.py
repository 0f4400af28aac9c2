"""Times a call through each interface, on course-sized and on large data."""

import ast
from dataclasses import dataclass, replace
from functools import partial

from rlike.core.dispatch import GENERICS
from rlike.core.records import Record
from tests.benchmark.timing import Job, Side, measure, prepared, unless_failed

HEADERS = [
    *("Call", "Small, µs", "R", "Peer", "Method", "Console"),
    *("Large, ms", "R", "Peer", "Python peer"),
]


@dataclass(frozen=True)
class Call:
    """An expression, whose value is `r`. R's printout of it must be rlike's.

    `answer` gives numbers to compare in place of the printout. `peer` is a library's name and its
    expression, whose value must be those numbers, or else those of `r`. `r_code` is R's spelling,
    where the naming rule cannot give it. A call whose work does not grow with `n` is not `sized`.
    """

    source: str
    peer: tuple[str, str] | None = None
    answer: str = ""
    r_code: str = ""
    sized: bool = True
    tolerance: float = 1e-6


@dataclass(frozen=True)
class Survey:
    """Calls that share a `setup`, which makes its data from `n`. Python peers also get `peer_setup`."""

    setup: str
    calls: list[Call | str]
    small: int = 200
    large: int | None = 1_000_000
    peer_setup: str = ""

    def listed(self):
        return [Call(call) if isinstance(call, str) else call for call in self.calls]

    def setup_for(self, n):
        return f"set_seed(1)\nn = {n}\n{self.setup}"


def job_of(call, survey, n):
    answer = call.answer or ("r" if call.peer else "")
    statement = f"r = {call.source}" + (f"  # R: r <- {call.r_code}" if call.r_code else "")
    ours = Side(statement, answer, survey.setup_for(n), shown="" if call.answer else "r")
    peers = {call.peer[0]: Side(f"r = {call.peer[1]}", "r", survey.peer_setup)} if call.peer else {}
    seconds = 0.04 if n == survey.small else 0.15
    return Job(call.source, ours, peers=peers, tolerance=call.tolerance, seconds=seconds)


def as_method(call, setup):
    """`f(fit, ...)` as `fit.f(...)`, if it can be called so."""
    match ast.parse(call.source, mode="eval").body:
        case ast.Call(ast.Name(name), [ast.Name(owner) as first, *args], keywords) if name in GENERICS:
            value = prepared(setup).get(owner)
            if isinstance(value, Record) and callable(getattr(value, name, None)):
                return ast.unparse(ast.Call(ast.Attribute(first, name), args, keywords))
    return None


def ratio(ours, theirs):
    return "" if theirs is None else f"{theirs / ours:,.{2 if theirs < 10 * ours else 0}f}"


def called(call, job, unit):
    ours, theirs = measure(job)
    peer = theirs[call.peer[0]] if call.peer else None
    return theirs["R"], [
        f"{ours / unit:,.{1 if ours > unit else 3}f}",
        ratio(ours, theirs["R"]),
        ratio(ours, peer),
    ]


def small_cells(call, survey):
    job = job_of(call, survey, survey.small)
    in_r, cells = called(call, job, 1e-6)
    by_method = ""
    if method := as_method(call, job.rlike.setup):
        ours, _ = measure(
            replace(job, rlike=replace(job.rlike, statement=f"r = {method}"), r=False, peers={})
        )
        by_method = ratio(ours, in_r)
    statement = call.source + (f"  # R: {call.r_code}" if call.r_code else "")
    ours, theirs = measure(replace(job, rlike=Side(statement, setup=job.rlike.setup, typed=True), peers={}))
    return [*cells, by_method, ratio(ours, theirs["R"])]


def large_cells(call, survey):
    if not (call.sized and survey.large):
        return ["", "", ""]
    return called(call, job_of(call, survey, survey.large), 1e-3)[1]


def rows(survey, calls):
    # One size at a time, so that each setup runs once.
    small = [unless_failed(call.source, partial(small_cells, call, survey), 5) for call in calls]
    for call, cells in zip(calls, small, strict=True):
        large = unless_failed(call.source, partial(large_cells, call, survey), 3)
        yield [f"`{call.source}`", *cells, *large, call.peer[0] if call.peer else ""]
