"""The methods of `plot` for fits and other results. Importing a module registers its method."""

from rlike.graphics.results import confusion, diagnostics, discriminants, receiver

__all__ = ["confusion", "diagnostics", "discriminants", "receiver"]
