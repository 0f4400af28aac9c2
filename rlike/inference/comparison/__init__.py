"""Tests of terms and of nested models: `anova` and its kin."""
