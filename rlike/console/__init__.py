"""Prompts at which everything is imported and every result shows as in R."""

from rlike.console.command import main

__all__ = ["main"]
