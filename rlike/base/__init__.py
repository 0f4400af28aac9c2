"""R's functions on vectors, R's indexing, and output."""

from rlike.base.output import print_
from rlike.values.atoms import NA

__all__ = ["NA", "print_"]
