"""Where a formula finds its variables: in `data`, then the caller's scope, then attached frames."""

from collections.abc import Mapping
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.caller import value_in
from rlike.core.conditions import did_you_mean
from rlike.core.naming import python_name
from rlike.formulas.attached import attached_frames
from rlike.language.syntax import FormulaError
from rlike.values.atoms import in_pandas
from rlike.values.frames import column_of, find_column
from rlike.values.labels import COUNTED, from_one
from rlike.values.lists import RList, pairs_of
from rlike.values.vectors import is_function

_CONSTANTS = {"pi": np.pi, "np.pi": np.pi, "T": True, "F": False}
_ABSENT = object()

type Data = pd.DataFrame | dict[str, Any] | None


def as_data(data: Any, argument: str = "data") -> Data:
    """A pandas frame or a dict of columns, from anything that stands for a data frame."""
    if data is None or isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, Mapping | RList):
        return dict(pairs_of(data))
    if hasattr(data, "to_pandas") and isinstance(table := in_pandas(data), pd.DataFrame):
        return table.set_axis(from_one(len(table), COUNTED))
    raise TypeError(
        f"'{argument}' must be a data frame, a dict of columns, or a polars or Arrow table, "
        f"not a {type(data).__name__}"
    )


def as_new_data(newdata: Any) -> pd.DataFrame | dict[str, Any]:
    """As `as_data`, but one row of a frame will do too."""
    is_row = isinstance(newdata, pd.Series) and newdata.index.dtype.kind not in "iu"
    found = newdata.to_dict() if is_row else as_data(newdata, "newdata")
    assert found is not None
    return found


class Borrowed(list[Any]):
    """pandas objects whose memory a fit shares. While they live, pandas copies before it writes."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Borrowed, ()


class Scope:
    """Looks names up, and gives values that later changes to their source cannot reach."""

    def __init__(self, data: Data, outer: Mapping[str, Any] | None) -> None:
        """Without `outer` the data stand alone, as new data for a prediction must."""
        self.data, self.outer = data, outer
        self.borrowed = Borrowed()
        self._found: dict[str, Any] = {}

    def variable(self, name: str) -> Any:
        if name not in self._found:
            self._found[name] = self._look_up(name)
        return self._found[name]

    def function(self, name: str) -> Any:
        """The caller's function of this name, if there is one."""
        for spelling in (name, python_name(name)):
            if is_function(found := value_in(self.outer, spelling)):
                return found
        return None

    def _look_up(self, name: str) -> Any:
        if (found := self._column(self.data, name)) is not _ABSENT:
            return found
        if self.outer is None:
            raise FormulaError(
                f"object '{name}' not found in newdata, which needs a column for each variable of the "
                f"formula{did_you_mean(name, self._known())}"
            )
        for spelling in (name, python_name(name)):
            found = value_in(self.outer, spelling, _ABSENT)
            if found is not _ABSENT and not is_function(found) and not isinstance(found, ModuleType):
                return self.protected(found)
        owner, _, field = name.partition(".")
        holder = value_in(self.outer, owner)
        places = [(x, name) for x in attached_frames()] + [(holder, field)] * isinstance(holder, pd.DataFrame)
        for data, column in places:
            if (found := self._column(data, column)) is not _ABSENT:
                return found
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        raise FormulaError(f"object '{name}' not found{did_you_mean(name, self._known())}")

    def _column(self, data: Data, name: str) -> Any:
        if data is None:
            return _ABSENT
        key = name if name in data else _spelt_otherwise(data, name)
        if key is None:
            return _ABSENT
        if isinstance(data, dict):
            return self.protected(data[key])
        if isinstance(values := column_of(data, key), pd.DataFrame):
            raise FormulaError(f"the data have {values.shape[1]} columns named '{name}'; rename all but one")
        self.borrowed.append(values)
        return values

    def protected(self, value: Any) -> Any:
        if isinstance(value, pd.Series | pd.DataFrame):
            self.borrowed.append(value := value.copy(deep=False))
            return value
        can_change = isinstance(value, np.ndarray | pd.api.extensions.ExtensionArray | list)
        return value.copy() if can_change else value

    def _known(self) -> list[object]:
        if self.data is not None:
            return list(self.data)
        return [name for name, value in (self.outer or {}).items() if not callable(value)]


def field_of(owner: Any, name: str) -> Any:
    """R's `owner$name`."""
    if isinstance(owner, pd.DataFrame):
        if (key := find_column(owner, name)) is None:
            raise FormulaError(f"object '{name}' not found in the data frame{did_you_mean(name, owner)}")
        return owner[key]
    try:
        return owner[name]
    except (KeyError, TypeError, IndexError, AttributeError) as error:
        raise FormulaError(f"object '{name}' not found in the {type(owner).__name__} before $") from error


def _spelt_otherwise(data: Any, name: str) -> Any:
    wanted = python_name(name)
    return next((key for key in data if python_name(str(key)) == wanted), None)
