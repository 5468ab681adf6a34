"""The graph that answers a new question. It knows nothing of Django, and stores nothing.

`graph` runs the nodes. Those in `nodes` come first and need no model: safety, the coach, the bank
and the solver. If none has an answer, the `coordinator` chooses `specialists`, the `critic` checks
their work, the `aggregator` joins what passed and the `output_guard` looks at it last.
`readings` has the two ways in which a model reads a question, which must agree.

A node is a function from the `Run` and the `AgentContext`, both in `state`, to the fields of the
run that it changes. To add one, write that function and give it its place in `graph`. Whatever it
needs of a school comes through the context. It asks a model through `prompting`, with instructions
from prompts/, and leaves notes for the teacher through `tracing`.
"""
