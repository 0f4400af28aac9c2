"""`tidy`, `glance` and `augment` for the classical tests."""

from typing import Any

import numpy as np

from rlike.classical.results import HypothesisTest
from rlike.core.conditions import message
from rlike.inference.reports.generics import augment, glance, tidy
from rlike.tabular.frames import as_data_frame
from rlike.tabular.tables import as_table
from rlike.values.atoms import numbers
from rlike.values.frames import Frame, frame
lazy from rlike.inference.reports.layout import one_row


@glance.register(HypothesisTest)
@tidy.register(HypothesisTest)
def _tidy_test(x: HypothesisTest) -> Frame:
    cells, parameters = _estimates(x), x.bare_field("parameter")
    if len(parameters) > 1:
        names = [name.replace("denom", "den").replace(" ", ".") for name in parameters]
        message(f"Multiple parameters; naming those columns {' and '.join(names)}.")
        cells |= zip(names, parameters.values(), strict=True)
    if statistics := x.bare_field("statistic"):
        (cells["statistic"],) = statistics.values()
    cells["p.value"] = x.bare_p_value
    if len(parameters) == 1:
        (cells["parameter"],) = parameters.values()
    if x.conf_int is not None:
        cells["conf.low"], cells["conf.high"] = numbers(x.conf_int).tolist()
    cells["method"] = x.method.strip()
    if x.alternative:
        cells["alternative"] = x.alternative
    return one_row(cells)


def _estimates(x: HypothesisTest) -> dict[str, Any]:
    values = list(x.bare_field("estimate").values())
    if len(values) == 1:
        return {"estimate": values[0]}
    numbered = {f"estimate{place}": value for place, value in enumerate(values, 1)}
    return {"estimate": values[0] - values[1], **numbered} if x.method.endswith("t-test") else numbered


@augment.register(HypothesisTest)
def _augment_test(x: HypothesisTest) -> Frame:
    if "stdres" not in x.field_names():
        raise TypeError(
            f"`augment.htest()` is only defined for chi squared hypothesis tests. This is: {x.method.strip()}"
        )
    counts = numbers(x.observed)
    shares = {".prop": counts / counts.sum()}
    if counts.ndim == 2:
        shares |= {".row.prop": counts / counts.sum(1, keepdims=True), ".col.prop": counts / counts.sum(0)}
    measures = {
        ".observed": counts,
        **shares,
        ".expected": x.expected,
        ".resid": x.residuals,
        ".std.resid": x.stdres,
    }
    cells = as_data_frame(as_table(x.observed)).iloc[:, :-1]
    return frame({**dict(cells.items()), **{name: np.ravel(numbers(v), "F") for name, v in measures.items()}})
