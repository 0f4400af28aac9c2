"""Times rlike beside its peers. The test command does not run it."""

import importlib
import pkgutil


def areas(package):
    return [
        importlib.import_module(f"{package.__name__}.{x.name}")
        for x in pkgutil.iter_modules(package.__path__)
    ]
