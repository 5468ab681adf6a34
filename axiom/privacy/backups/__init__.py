"""One backup format for both ways to run, so that a restore is also the move between them."""
