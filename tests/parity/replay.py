"""Runs a transcript's statements on rlike and lists where its answers differ from R's."""

import contextlib
import difflib
import io
import sys
import warnings
from unittest import mock

import rlike
from tests.parity import transcript


def show(value):
    """rlike's own values must look right by their repr; print_ is for Python's."""
    if type(value).__module__.startswith("rlike") and not isinstance(value, float):
        print(repr(value))
    elif value is not None:
        rlike.print_(value)


def answer(step, workspace):
    mode = "exec" if step.source.startswith(("for ", "def ")) else "single"  # loops show nothing, as in R
    out, err, errors = io.StringIO(), io.StringIO(), []
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch.object(sys, "displayhook", show),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.simplefilter("always")
        try:
            exec(compile(step.source + "\n", f"<line {step.line}>", mode), workspace)
        except Exception as error:
            errors.append(f"{type(error).__name__}: {error}")
    warned = [str(warning.message) for warning in caught if warning.category is not rlike.Caution]
    messages = [line for line in transcript.tidy(err.getvalue()) if line]
    return transcript.tidy(out.getvalue()), {"Message": messages, "Warning": warned, "Error": errors}


def differences(step, printed, said):
    texts = [[] if step.printed == ["NULL"] else step.printed, printed]
    if "# any sign" in step.source:
        texts = [[" ".join(line.replace("-", " ").split()) for line in text] for text in texts]
    found = list(difflib.unified_diff(*texts, "R", "rlike", lineterm="", n=1))
    for kind, lines in said.items():
        ours, theirs = [" ".join(line.split()) for line in lines], step.notes(kind)
        found += [f"missing {kind}: {note}" for note in theirs if note not in " ".join(ours)]
        found += [f"unexpected {kind}: {x}" for x in ours if not any(r in x or x in r for r in theirs)]
    return found


def replay(path):
    """One report for each statement that is not answered as R answered it."""
    workspace = {"__name__": "__main__"}
    exec("from rlike import *", workspace)
    reports = []
    for step in transcript.read(path)[1]:
        if found := differences(step, *answer(step, workspace)):
            reports.append("\n".join([f"line {step.line}: {step.source}", *found]))
    return reports
