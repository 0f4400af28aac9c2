"""R's values as thin subclasses of NumPy's and pandas', with R's look and R's operators."""

from rlike.values import display as display  # registers the printers
