"""The example school that `axiom demo` sets up.

`example_school` makes its courses and accounts, and `example_week` plays a week of work in it. To
add to the demo, edit example_week.toml or the banks in starter/.
"""
