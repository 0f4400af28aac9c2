"""`%load_ext rlike`."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.console.hints import show_hint
from rlike.console.workspace import starting_names
from rlike.core.conditions import listed, message
from rlike.core.records import as_text, printout

# rlike's own values look right by their repr.
_PLAIN_TYPES = (
    bool,
    int,
    float,
    str,
    list,
    tuple,
    dict,
    range,
    np.generic,
    np.ndarray,
    pd.Series,
    pd.DataFrame,
    pd.Categorical,
)


def load(shell: Any) -> None:
    names, in_use = starting_names(), shell.user_ns
    kept = [name for name, value in names.items() if callable(value) and in_use.get(name, value) is not value]
    shell.push({name: value for name, value in names.items() if name not in in_use}, interactive=False)
    if kept:
        message(
            f"These names are in use and keep their values; rlike's are under `import rlike`: {listed(kept)}"
        )
    formatter = shell.display_formatter.formatters["text/plain"]
    for cls in _PLAIN_TYPES:
        formatter.for_type(cls, _as_in_r)
    shell.events.register("post_run_cell", _after_cell)


def _after_cell(result: Any) -> None:
    show_hint(result and result.error_in_exec)


def _as_in_r(value: Any, printer: Any, is_cycle: bool) -> None:
    printer.text(as_text(printout(value)))
