"""What passes between a language model and the solver.

`form` reads the few lines in which a model sets a question up, and `working` makes a `Situation` of
them and has it worked, with `shapes` for an answer that is a point, a ratio or a formula.
`recasting` makes such a form of the model's own working, from the `chains` of sums in it.
`judging` refuses a reading that cannot be what is meant, by the `demands` of the question's words,
and by how far its `bounds` lie from their values.
`examples` writes a skill's question in the same form, for the model to follow.
`agreement` tells whether the model's own, separate working comes to the same answer,
whose values `numbers` reads.
"""
