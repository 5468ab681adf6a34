"""Physics problems, read from words and solved by chaining laws."""
