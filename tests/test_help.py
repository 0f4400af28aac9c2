"""`help(name)` gives the arguments and an example, for every public name."""

import doctest
import inspect
import re

import pytest

import rlike
from rlike.core.dispatch import GENERICS

CALLABLES = [name for name in rlike.__all__ if callable(getattr(rlike, name))]


def named_arguments(function):
    parameters = inspect.signature(function).parameters.values()
    return [x.name for x in parameters if x.kind not in (x.VAR_POSITIONAL, x.VAR_KEYWORD)]


def arguments(name):
    """Those of a function, and of its methods, whose first one goes by the generic's name for it."""
    function = getattr(rlike, name)
    methods = inspect.getclosurevars(function).nonlocals["methods"].registry if name in GENERICS else {}
    return set(named_arguments(function)).union(*(named_arguments(x)[1:] for x in methods.values()))


def described(docstring):
    """The words that head an entry under Parameters, or stand in backticks."""
    prose = docstring.partition("Examples\n---")[0]
    heads = re.findall(r"^\S[^:\n]*", prose.partition("Parameters\n---")[2], re.MULTILINE)
    return set(re.findall(r"\w+", " ".join(heads + re.findall(r"`(.*?)`", prose, re.DOTALL))))


@pytest.mark.parametrize("name", CALLABLES)
def test_help_names_every_argument_and_has_an_example_of_use(name):
    value = getattr(rlike, name)
    docstring = inspect.getdoc(value)
    examples = " ".join(example.source for example in doctest.DocTestParser().get_examples(docstring))
    assert re.search(rf"\b({name}|{value.__name__})\b", examples)
    if inspect.isfunction(value):
        assert arguments(name) - described(docstring) == set()
