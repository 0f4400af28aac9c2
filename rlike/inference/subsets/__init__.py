"""The best subsets of the columns of a linear model."""
