"""One module for each subcommand of `axiom`, which takes its name from the file."""
