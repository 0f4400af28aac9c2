"""A pytest plugin: each test and doctest starts as a fresh R session does, in an empty folder."""

import dataclasses
import os

import pytest

import rlike
from rlike.core import session
from rlike.core.settings import settings, temporarily

os.environ["MPLBACKEND"] = "Agg"


@pytest.fixture(autouse=True)
def fresh_session(request, tmp_path, monkeypatch, doctest_namespace):
    monkeypatch.chdir(tmp_path)
    if isinstance(request.node, pytest.DoctestItem):
        doctest_namespace.update({name: getattr(rlike, name) for name in rlike.__all__})
    with temporarily(**dataclasses.asdict(settings)):
        yield
    session.reset()
