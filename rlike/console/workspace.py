"""The names that a prompt starts with."""

from importlib import import_module
from typing import Any

from rlike.core.naming import python_name
from rlike.files.catalogue import read_set, set_names


def starting_names() -> dict[str, Any]:
    """rlike's public names, and the data sets that R has without a `library` call."""
    package = import_module("rlike")
    data_sets = {python_name(name): read_set(name) for name in set_names(["datasets"])}
    return data_sets | {name: getattr(package, name) for name in package.__all__}
