"""Which of the data's rows a model uses, and what they are called."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.conditions import listed
from rlike.core.naming import python_name, r_name
from rlike.core.settings import NA_ACTIONS, settings
from rlike.core.types import Array, Flags, Ints
from rlike.values.atoms import Whole, bare, kind_of, missing, numbers, texts
from rlike.values.attributes import with_attributes
from rlike.values.frames import matrix_of
from rlike.values.labels import told_apart
from rlike.values.series import named


@dataclass(frozen=True, eq=False)
class Rows:
    """The data's rows, those that `subset` chose from them, and those of these that are complete."""

    source: pd.Index
    chosen: Ints | None = None  # None for all
    complete: Flags | None = None  # None for all
    pads: bool = False  # whether results have an NA for each incomplete row, as under na_exclude

    @cached_property
    def places(self) -> Ints | None:
        """The positions of the rows used among the data's; None if they are all used."""
        if self.complete is None:
            return self.chosen
        return np.flatnonzero(self.complete) if self.chosen is None else self.chosen[self.complete]

    def __len__(self) -> int:
        return len(self.source if self.places is None else self.places)

    @property
    def n_dropped(self) -> int:
        return 0 if self.complete is None else len(self.complete) - len(self)

    @cached_property
    def chosen_labels(self) -> pd.Index:
        if self.chosen is None:
            return self.source
        labels = self.source.take(self.chosen)
        return labels if labels.is_unique or not self.source.is_unique else told_apart(labels)

    @cached_property
    def labels(self) -> pd.Index:
        """Those of the rows used."""
        return self.chosen_labels if self.complete is None else self.chosen_labels[self.complete]

    def labelled(self, values: Array, columns: Any = None) -> Any:
        """A copy of values for the rows used, as a named vector or a matrix."""
        return _under(values.copy("K"), self.labels, columns)

    def padded(self, values: Array, columns: Any = None, fill: float = np.nan) -> Any:
        """As `labelled`, but with a place for each incomplete row if the model asked for that."""
        if self.complete is None or not self.pads:
            return self.labelled(values, columns)
        return _under(self.spread(values, fill), self.chosen_labels, columns)

    def spread(self, values: Array, fill: float = np.nan) -> Array:
        """Bare values for the rows used, as values for all the chosen rows."""
        if self.complete is None:
            return values
        result = np.full((len(self.complete), *values.shape[1:]), fill, np.result_type(values, fill))
        result[self.complete] = values
        return result

    def dropped(self) -> Any:
        """The incomplete rows, as R's `na.action` field has them."""
        if self.complete is None:
            return None
        places = named(np.flatnonzero(~self.complete) + 1, self.chosen_labels[~self.complete])
        return with_attributes(places, {"class": "exclude" if self.pads else "omit"})

    def deletion_note(self) -> list[str]:
        """The line of a summary that counts the incomplete rows, if there are any."""
        noun = "observation" if self.n_dropped == 1 else "observations"
        return [f"  ({self.n_dropped} {noun} deleted due to missingness)"] if self.n_dropped else []


def _under(values: Array, labels: pd.Index, columns: Any) -> Any:
    return named(values, labels) if values.ndim == 1 else matrix_of(values, labels, columns)


def na_rule(na_action: Any, *, may_pass: bool = False) -> str:
    """The action's name in R. `may_pass` is for callers that can go on with missing values."""
    allowed = (*NA_ACTIONS, "na.pass") if may_pass else NA_ACTIONS
    given = settings.na_action if na_action is None else getattr(na_action, "__name__", na_action)
    if not isinstance(given, str) or r_name(given) not in allowed:
        *others, last = map(python_name, allowed)
        raise ValueError(f"na_action must be {listed(others)} or {last}, not {given!r}")
    return r_name(given)


def chosen_rows(subset: Any, labels: pd.Index) -> tuple[Ints, Flags | None]:
    """The positions from 0 that a subset stands for, and which of them come from an `NA`."""
    kind, n_rows = "integer" if isinstance(subset, Whole) else kind_of(subset), len(labels)
    if kind == "logical":
        flags = bare(subset).ravel()
        if len(flags) not in (1, n_rows):
            raise ValueError(f"'subset' has {len(flags)} flags, but the data have {n_rows} rows")
        flags = np.broadcast_to(flags, n_rows)
        places = np.flatnonzero(flags != 0)
        return places, None if flags.dtype == bool else missing(flags)[places]
    if kind == "character":
        places = pd.Index(texts(labels)).get_indexer_for(texts(subset))
        if (places < 0).any():
            raise ValueError(
                f"'subset' names rows that the data lack: {listed(set(subset) - set(texts(labels)))}"
            )
        return places, None
    return _by_position(numbers(subset, "subset").ravel(), n_rows), None


def _by_position(given: Array, n_rows: int) -> Ints:
    if not len(given):
        return np.empty(0, np.intp)
    low, high = given.min(), given.max()
    if len(given) > 1 and low >= 0 and high <= 1:
        raise ValueError(
            "'subset' holds only 0 and 1, which R would read as row numbers; compare it: subset == 1"
        )
    if low >= 1 and high <= n_rows:
        return given.astype(np.intp) - 1
    if -n_rows <= low and high <= -1:
        return np.delete(np.arange(n_rows), -given.astype(np.intp) - 1)
    raise ValueError(
        f"'subset' must hold row numbers from 1 to {n_rows}, or their negatives, "
        f"but its values run from {low:g} to {high:g}"
    )
