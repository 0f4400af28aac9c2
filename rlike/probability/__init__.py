"""Distributions, and R's seeded stream of random numbers."""

__all__: list[str] = []
