"""The working for problems that are not a chain of laws. `topic` pairs each with its check."""
