"""Names for the bare arrays that the layers pass to each other."""

from typing import Any

import numpy as np

type Array = np.ndarray[Any, np.dtype[Any]]
type Floats = np.ndarray[Any, np.dtype[np.float64]]
type Ints = np.ndarray[Any, np.dtype[np.integer[Any]]]
type Flags = np.ndarray[Any, np.dtype[np.bool_]]
