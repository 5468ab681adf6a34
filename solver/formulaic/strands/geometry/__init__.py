"""Angles, mensuration and trigonometry.

`named_points` reads a figure whose points have letters into a `figure`, which knows the theorems.
`angle_sums` has angles with no letters, `solids` shapes by name, `similar` pairs of them, and
`journeys` bearings. `measures` puts their numbers into one unit.
"""
