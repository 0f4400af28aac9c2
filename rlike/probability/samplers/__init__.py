"""The published sampling algorithms that R uses, on bare numbers and arrays."""
