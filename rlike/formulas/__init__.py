"""R's formula language: terms, the model frame, and the design matrix."""

from rlike.formulas.attached import attach, detach
from rlike.formulas.bases import bs, ns, poly
from rlike.formulas.coding import contr_helmert, contr_poly, contr_SAS, contr_sum, contr_treatment, contrasts
from rlike.formulas.inspection import (
    all_vars,
    as_formula,
    formula,
    model_frame,
    model_matrix,
    reformulate,
    terms,
)

__all__ = [
    "all_vars",
    "as_formula",
    "attach",
    "bs",
    "contr_SAS",
    "contr_helmert",
    "contr_poly",
    "contr_sum",
    "contr_treatment",
    "contrasts",
    "detach",
    "formula",
    "model_frame",
    "model_matrix",
    "ns",
    "poly",
    "reformulate",
    "terms",
]
