"""The example school that `axiom demo` sets up.

`example_school` makes its courses and accounts, `example_week` plays a week in its chat, and
`example_term` adds a term of homework. To add to the demo, edit their TOML files or starter/.
"""
