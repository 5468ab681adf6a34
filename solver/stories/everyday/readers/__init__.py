"""A reader for each kind of story. List a new one in `topic`, which tries them in order."""
