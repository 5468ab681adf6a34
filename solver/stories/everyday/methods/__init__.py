"""The working for each kind of problem. `topic` pairs each with its check."""
