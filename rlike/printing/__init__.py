"""R's rules for writing numbers and laying out text, on bare lists and arrays."""
