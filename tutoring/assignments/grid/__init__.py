"""A set's results as its teacher sees them: the grid, its CSV, and each student's working."""
