"""What the subjects share: units, measures, laws, and the search that chains laws.

`prose` splits text into words and measures, `search` finds a route from the givens to the unknown,
`working` shows it and `checks` tests it. To add a unit, list it in `units.toml`.
"""
