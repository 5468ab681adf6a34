"""A check for each of the methods, by another route. A check may not import a method."""
