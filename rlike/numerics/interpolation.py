"""The cubic spline of Forsythe, Malcolm and Moler (1977), which is the default of R's `spline`."""

import numpy as np
from scipy.linalg import solve_banded

from rlike.core.types import Floats


def interpolated(x: Floats, y: Floats, points: Floats) -> Floats:
    """At each end, the spline has the third derivative of the cubic through the last four points.

    `x` must be increasing, and `points` within its range.
    """
    if len(x) < 3:
        return np.interp(points, x, y)
    widths = np.diff(x)
    slopes = np.diff(y) / widths
    bends = np.diff(slopes) / (x[2:] - x[:-2])
    first, last = (np.diff(bends) / (x[3:] - x[:-3]))[[0, -1]] if len(x) > 3 else (0, 0)
    diagonal = np.r_[-widths[0], 2 * (widths[:-1] + widths[1:]), -widths[-1]]
    right = np.r_[first * widths[0] ** 2, np.diff(slopes), -last * widths[-1] ** 2]
    bands = np.array([np.r_[0, widths], diagonal, np.r_[widths, 0]])
    sixths = solve_banded((1, 1), bands, right, check_finite=False)  # of the second derivatives
    i = np.minimum(np.searchsorted(x, points, "right") - 1, len(widths) - 1)
    after = (points - x[i]) / widths[i]
    before = 1 - after
    curve = (after**3 - after) * sixths[i + 1] + (before**3 - before) * sixths[i]
    return after * y[i + 1] + before * y[i] + widths[i] ** 2 * curve
