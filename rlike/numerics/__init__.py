"""Least squares, IRLS, discriminants and splines on bare arrays."""
