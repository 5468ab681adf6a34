"""Turns an uploaded file into pages of text, and a page into passages.

`extracting` picks the reader. `pdf` gets positioned characters from PDFium, and `layout` rebuilds
lines, powers, fractions and roots from them. `word` gets a Word file's text from Pandoc. `chunks`
cuts the passages.

To add a type of file, add a branch to `extracting.extract`, and its suffix to `ACCEPTED`. Run
its parser with `run_in_subprocess`, so that a damaged file cannot hang the server.
"""
