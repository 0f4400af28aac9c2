"""The numbers that the diagnostic panels of a regression share, each computed at most once."""

from functools import cached_property

import numpy as np

from rlike.core.types import Floats, Ints
from rlike.inference.influence.deletion import Deletion
from rlike.values.factors import Coded


class Cases(Deletion):
    @cached_property
    def predicted(self) -> Floats:
        """On the scale of the link."""
        return self.of_cases(self.fit.eta_array)

    @cached_property
    def predicted_order(self) -> Ints:
        return np.argsort(self.predicted)

    @property
    def plain(self) -> Floats:
        """Residuals without the weights; for a `glm`, Pearson residuals."""
        return self.pearson if self.is_generalized else self.of_cases(self.fit.residual_array("response"))

    @cached_property
    def scaled(self) -> Floats:
        """Standardized Pearson residuals."""
        return self.standardized(self.pearson)

    @cached_property
    def distances(self) -> Floats:
        return self.cook

    @cached_property
    def has_constant_leverage(self) -> bool:
        return bool(np.ptp(self.hat) <= 1e-10 * self.hat.mean())

    @cached_property
    def factors(self) -> dict[str, Coded]:
        """The predictors that are not numbers."""
        frame = self.fit.frame
        return {
            frame.name_of(label): x.values
            for label, x in frame.variables.items()
            if isinstance(x.values, Coded) and label != frame.terms.response
        }


def largest(values: Floats, count: int) -> Ints:
    """The positions of the greatest values, greatest first. Of equals the earlier wins; NaN never does."""
    known = values[~np.isnan(values)]
    if (count := min(count, len(known))) == 0:
        return np.arange(0)
    contenders = np.flatnonzero(values >= np.partition(known, -count)[-count])
    return contenders[np.argsort(-values[contenders], kind="stable")[:count]]
