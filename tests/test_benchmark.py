"""The benchmark leaves out no function. Nothing is timed here."""

import re

import rlike
from tests.benchmark import areas, calls, jobs


def test_every_public_function_is_in_the_benchmark():
    sources = [call.source for area in areas(calls) for survey in area.SURVEYS for call in survey.listed()]
    sources += [job.rlike.statement for area in areas(jobs) for job in area.JOBS]
    functions = {name for name in rlike.__all__ if callable(getattr(rlike, name))}
    assert functions - set(re.findall(r"\w+", " ".join(sources))) == {"Caution"}
