"""The teacher's pages that make, change and print a set."""
