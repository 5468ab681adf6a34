"""Probability.

`experiments` counts the outcomes of dice, coins, cards and bags (`sources`) that fit an event
(`events`). `sets` relates the probabilities or sizes of two events, `outcomes` those of one trial,
and `distributions` has repeated trials and the normal curve. `comparisons` serves them all.
"""
