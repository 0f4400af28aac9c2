"""`augment` for fits: the data, with what the fit says of each row."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rlike.core.conditions import warn
from rlike.core.naming import match_choice
from rlike.core.types import Floats
from rlike.formulas.evaluation import replay
from rlike.formulas.scope import Scope, as_data, as_new_data
from rlike.formulas.variables import to_variable
from rlike.inference.reports.generics import augment
from rlike.language.syntax import FormulaError
from rlike.models.fits import tail_areas
from rlike.models.generalized import GeneralizedFit
from rlike.models.linear import LinearFit
from rlike.models.prediction import INTERVALS, Forecast
from rlike.models.regression import Regression, quantile_of_t
from rlike.tabular.frames import data_frame
from rlike.values.frames import Frame
from rlike.values.labels import COUNTED, from_one, is_reordering
lazy from rlike.inference.influence.deletion import Deletion
lazy from rlike.inference.reports.layout import text_column

Columns = dict[str, Floats]


@augment.register(LinearFit)
def _augment_linear(
    x: LinearFit,
    data: Any = None,
    newdata: Any = None,
    se_fit: bool = False,
    interval: str = "none",
    conf_level: float = 0.95,
) -> Frame:
    forecast = _forecast(x, data, newdata)
    interval = match_choice(interval, INTERVALS, "interval")
    fitted = forecast.eta()
    columns = {".fitted": fitted}
    if se_fit or interval != "none":
        errors = forecast.errors(math.sqrt(x.dispersion))
    if interval != "none":
        if interval == "prediction" and x.weight_array is not None:
            warn("Assuming constant prediction variance even though model fit is weighted")
        spreads = errors if interval == "confidence" else np.sqrt(errors**2 + x.dispersion)
        reach = quantile_of_t(tail_areas(conf_level)[1], x.df_residual) * spreads
        columns |= {".lower": fitted - reach, ".upper": fitted + reach}
    if se_fit:
        columns[".se.fit"] = errors
    if not forecast.is_new:
        if data is None or _response_in(data, x) is not None:
            columns[".resid"] = x.residual_array("response")
        return _beside_own_rows(x, data, columns, "deviance")
    result = _beside_new_rows(forecast, newdata, columns)
    if (response := _response_in(newdata, x)) is not None:
        result[".resid"] = response - result[".fitted"].to_numpy()
    return result


@augment.register(GeneralizedFit)
def _augment_generalized(
    x: GeneralizedFit,
    data: Any = None,
    newdata: Any = None,
    type_predict: str = "link",
    type_residuals: str = "deviance",
    se_fit: bool = False,
) -> Frame:
    is_link = match_choice(type_predict, ("link", "response"), "type_predict") == "link"
    type = match_choice(type_residuals, ("deviance", "pearson"), "type_residuals")
    forecast = _forecast(x, data, newdata)
    fitted, slope = (forecast.eta(), 1) if is_link else x.distribution.mean_and_slope(forecast.eta())
    columns = {".fitted": fitted}
    if se_fit:
        columns[".se.fit"] = forecast.errors(math.sqrt(x.dispersion)) * np.abs(slope)
    if forecast.is_new:
        return _beside_new_rows(forecast, newdata, columns)
    return _beside_own_rows(x, data, columns | {".resid": x.residual_array(type)}, type)


def _forecast(fit: Regression, data: Any, newdata: Any) -> Forecast:
    if data is not None and newdata is not None:
        raise TypeError("give data, which are the rows that were fitted, or newdata, but not both")
    return Forecast(fit, *fit.rows_for(newdata))


def _response_in(data: Any, fit: LinearFit) -> Floats | None:
    label = str(fit.frame.terms.response)
    recipe = fit.frame.recipes[label]
    assert recipe is not None
    try:
        response = to_variable(replay(recipe, Scope(as_new_data(data), None)), label)
    except FormulaError:
        return None
    return response.as_numbers().ravel() if response.kind in ("numeric", "logical") else None


def _beside_new_rows(forecast: Forecast, newdata: Any, columns: Columns) -> Frame:
    forecast.flagged(np.empty((0, 0)))
    spread = forecast.frame.rows.spread
    return _joined(_as_frame(as_new_data(newdata)), {name: spread(x) for name, x in columns.items()})


def _beside_own_rows(fit: Regression, data: Any, columns: Columns, type: str) -> Frame:
    deletion, rows = Deletion(fit), fit.frame.rows
    residuals = deletion.pearson if type == "pearson" else deletion.residuals
    columns = columns | {
        ".hat": deletion.on_rows_used(deletion.hat, 0),
        ".sigma": deletion.on_rows_used(deletion.sigma, 0),
        ".cooksd": deletion.on_rows_used(deletion.cook, 0),
        ".std.resid": deletion.on_rows_used(deletion.standardized(residuals), np.nan),
    }
    table = fit.model if data is None else _as_frame(as_data(data))
    is_padded = rows.pads and len(table) == len(rows.chosen_labels)
    if len(table) != len(rows) and not is_padded:
        raise ValueError(
            f"'data' has {len(table)} rows, but the fit used {len(rows)}: give those rows, give newdata "
            "instead, or fit with na_action=na_exclude to keep a place for incomplete rows"
        )
    if is_reordering(table.index, rows.chosen_labels if is_padded else rows.labels):
        raise ValueError("'data' has the fit's rows in another order; give them as they were fitted")
    if is_padded:
        fills = {".hat": 0, ".sigma": deletion.overall_sigma}
        columns = {name: rows.spread(x, fills.get(name, np.nan)) for name, x in columns.items()}
    return _joined(table, columns)


def _as_frame(data: Any) -> pd.DataFrame:
    return data if isinstance(data, pd.DataFrame) else data_frame(data)


def _joined(table: pd.DataFrame, columns: Columns) -> Frame:
    """Rows are numbered anew, and labels that say more than that become the column `.rownames`."""
    labels, n = table.index, len(table)
    is_numbered = labels.equals(pd.RangeIndex(1, n + 1)) or labels.equals(pd.RangeIndex(n))
    names = {} if is_numbered else {".rownames": text_column(labels)}
    given = {name: column.array for name, column in table.items()}
    return Frame(names | given | columns, index=from_one(n, COUNTED))
