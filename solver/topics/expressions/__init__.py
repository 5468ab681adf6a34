"""Numbers and expressions: working them out and rewriting them."""
