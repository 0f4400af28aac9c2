"""Checks of what a regression assumes, and standard errors that assume less."""
