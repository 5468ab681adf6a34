"""How a story was read: the table that people confirm or mend, and what an approval teaches."""
