"""Points, lines, circles, vectors and transformations.

`vectors` reads sums and products of vectors, and `transformations` the images of points and graphs.
`coordinates` reads the rest: `scene` names its points, lines and circles, `figure` locates each
point from the others, `lines` finds each line, and `unknowns` solves for a letter. `goals` and
`circles` have what may be asked.
"""
