"""What leaving out each row would do to a fit: leverages, scaled residuals and their kin."""
