"""Questions in words.

`chemistry`, `everyday` and `physics` each read a subject, and are tried in that order. They stand
on `science` (units, laws and the search that chains them) and on `grammar` (whose each number is).

A reader that cannot read a story raises `Unsolved`, and the next one tries. One that has shown the
values to be of different things or moments raises `Mismatch`, and no other reader may guess.
To cover more, add a law or a situation to a subject's data files.
"""
