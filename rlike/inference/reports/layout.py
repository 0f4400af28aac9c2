"""The frames that reports come in."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rlike.values.cells import labels_of
from rlike.values.frames import Frame, frame


def one_row(cells: Mapping[str, Any]) -> Frame:
    return frame({name: np.array([x], object if isinstance(x, str) else None) for name, x in cells.items()})


def text_column(labels: Any) -> Any:
    return np.array(labels if isinstance(labels, list) else labels_of(labels), object)
