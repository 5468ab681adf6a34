"""Constants found from conditions, forms, expansions, roots and iteration."""
