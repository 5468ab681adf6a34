"""Each check proves anyone's answer to one kind of problem, without the methods or the rules."""
