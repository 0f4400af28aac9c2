"""The mathematics of each distribution, on bare numbers and arrays."""
