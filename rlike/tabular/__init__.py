"""R's functions on factors, tables, data frames and matrices."""

from rlike.core.generics import summary

__all__ = ["summary"]
