"""A database backend. Django looks for its `DatabaseWrapper` in `base`."""
