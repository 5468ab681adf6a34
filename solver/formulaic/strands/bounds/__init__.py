"""The bounds of a rounded value, its error interval, and the bounds of what is found from several.

`values` gives each value its accuracy, `formulas` finds what a word such as "area" is made of, and
`goals` plans the working.
"""
