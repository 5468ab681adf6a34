"""What the sciences share: units, quantities in prose, laws as data, and the search."""
