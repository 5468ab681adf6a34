"""Statistics.

`tables` finds the data of a question, and `averages` its averages and spread. `means` works with
means whose data is not given, and `charts` with pie charts and samples.
"""
