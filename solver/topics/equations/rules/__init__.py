"""Each rule makes one step, or returns None where it does not apply. Methods call them."""
