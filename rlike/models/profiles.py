"""Profile-likelihood intervals for `glm`.

Each coefficient is held at values either side of its estimate while the others are refitted, and a
spline through the signed roots of the rise in deviance gives the bounds (Venables and Ripley 2002,
section 8.4). The grid is R's, since the printed digits depend on it.
"""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import special

from rlike.core.conditions import message, warn
from rlike.core.progress import progress
from rlike.core.types import Floats
from rlike.models.fits import picked_by_name, tail_areas
from rlike.models.generalized import GeneralizedFit
from rlike.models.generics import confint
from rlike.models.regression import quantile_of_t, refuse_trace
from rlike.models.troubles import r_warnings
from rlike.numerics.interpolation import interpolated
from rlike.numerics.irls import irls
from rlike.printing.numbers import format_percents
from rlike.values.frames import matrix_of
from rlike.values.series import named

_STEPS_TO_THE_END, _MOST_STEPS = 5, 9


@confint.register(GeneralizedFit)
def _confint(object: GeneralizedFit, parm: Any = None, level: float = 0.95, trace: bool = False) -> Any:
    refuse_trace(trace)
    message("Waiting for profiling to be done...")
    return profile_intervals(object, parm, level)


def profile_intervals(object: GeneralizedFit, parm: Any, level: float) -> Any:
    areas, picked = tail_areas(level), picked_by_name(parm, object.design.names)
    family = object.distribution
    df = len(object.frame) - len(object.beta) if family.EXTRA_PARAMETERS or family.is_quasi else math.inf
    reach = float(quantile_of_t(1 - areas[0] / 4, df))
    bounds = np.full((len(picked), 2), np.nan)
    troubles: list[str] = []
    for place in progress(range(len(picked)), "Profiling"):
        if picked[place] in object.solution.kept and math.isfinite(reach):
            values, roots, said = _profile(object, int(picked[place]), reach)
            bounds[place] = _crossings(values, roots, special.ndtri(np.array(areas)))
            troubles += said
    for text in dict.fromkeys(troubles):
        warn(text)
    if len(picked) == 1:
        return named(bounds[0], format_percents(areas))
    return matrix_of(bounds, object.design.index[picked], format_percents(areas))


def _profile(fit: GeneralizedFit, column: int, reach: float) -> tuple[Floats, Floats, list[str]]:
    """Values of one coefficient in rising order, their signed roots, and the refits' warnings."""
    kept, problem, family = fit.solution.kept, fit.problem, fit.distribution
    others = fit.matrix.select(kept[kept != column])
    held = fit.matrix.select([column]).times(np.ones(1))
    stride = reach / _STEPS_TO_THE_END * fit.standard_errors()[kept == column][0]
    points, said = [(fit.beta[column], 0.0)], []
    for sign in (-1, 1):
        eta = fit.eta_array
        for step in range(1, _MOST_STEPS + 1):
            value = fit.beta[column] + sign * step * stride
            offset = held * value if problem.offset is None else held * value + problem.offset
            refit = irls(others, replace(problem, offset=offset), fit.stopping, eta=eta)
            eta, rise = refit.eta, (refit.deviance - fit.deviance) / fit.dispersion
            said += r_warnings(refit, family, family.mean_at(eta))
            if rise < -1e-3:
                raise ValueError(
                    "profiling has found a better solution, so original fit had not converged; "
                    "raise maxit, or use confint_default() for Wald intervals"
                )
            points.append((value, sign * math.sqrt(max(rise, 0))))
            if rise >= reach**2:
                break
    values, roots = np.array(sorted(points)).T
    return values, roots, said


def _crossings(values: Floats, roots: Floats, cutoffs: Floats) -> Floats:
    grid = np.linspace(values[0], values[-1], 3 * len(values))
    curve = interpolated(values, roots, grid)
    order = np.argsort(curve, kind="stable")
    return np.interp(cutoffs, curve[order], grid[order], left=np.nan, right=np.nan)
