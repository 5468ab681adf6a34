"""Each method solves one kind of problem, in the order that a teacher would."""
