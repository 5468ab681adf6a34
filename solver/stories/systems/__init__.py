"""Takes a `Situation`, whoever filled it in, to a checked answer.

`posing` validates its relations and makes a `System`. `solving` finds every solution that is
possible, `working` shows how by the rules for any other equations, and `checks` puts an answer
back. `stated` finds where the question says each value, and `describing` goes the other way, from
a chain of laws to a `Situation`.
"""
