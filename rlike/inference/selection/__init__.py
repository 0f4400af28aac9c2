"""Stepwise choice of terms."""
