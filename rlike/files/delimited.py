"""Text tables as data frames."""

import re
from pathlib import Path

import pandas as pd

from rlike.core.dispatch import public
from rlike.core.naming import is_syntactic
from rlike.values.frames import Frame, frame


@public
def read_csv(file: str | Path) -> Frame:
    """Read a comma-separated file with a header."""
    header = pd.read_csv(file, header=None, nrows=1, dtype=str, na_filter=False).iloc[0]
    names = [re.sub(r"[^\w.]", ".", name) for name in header]
    names = [name if is_syntactic(name) else "X" + name for name in names]
    table = pd.read_csv(file, header=0, names=names, keep_default_na=False, na_values=["NA", ""])
    return frame(dict(table.items()))
