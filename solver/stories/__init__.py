"""Questions in words.

`plain` reads stories with several bodies, stages or goals. Then `chemistry`, `everyday` and
`physics` each read a subject. They stand on `science` (units, laws and the search that chains
them) and on `grammar` (whose each number is). `systems` solves a `Situation`, whoever wrote it.

A reader that cannot read a story raises `Unsolved`, and the next one tries. One that has shown the
values to be of different things or moments raises `Mismatch`, and no other reader may guess.
To cover more, add a law or a situation to a subject's data files.
"""
