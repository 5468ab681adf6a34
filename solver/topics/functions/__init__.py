"""Functions and coordinate geometry."""
