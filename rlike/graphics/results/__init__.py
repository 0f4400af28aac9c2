"""The methods of `plot` for fits and other results. Importing a module registers its method."""

from rlike.graphics.results import (
    comparisons,
    confusion,
    diagnostics,
    discriminants,
    powers,
    receiver,
    replicates,
    subsets,
)

__all__ = [
    "comparisons",
    "confusion",
    "diagnostics",
    "discriminants",
    "powers",
    "receiver",
    "replicates",
    "subsets",
]
