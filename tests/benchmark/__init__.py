"""Times rlike beside its peers. The test command does not run it."""
