"""One reader for each strand of the curriculum, with its lexicon in a TOML file beside it."""
