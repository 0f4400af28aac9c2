"""Cross-validation and the bootstrap."""
