"""Questions in symbols, with a package for each topic.

Every topic has the same rooms. Its reader turns a question into one of its `problems`. Its
`methods` solve that, by rules that each make one step. Its `checks` prove the answer, and may not
import the methods or the rules. Its `topic` pairs each problem with a method and a check.

To add a topic, build a `topic.Topic`, list it in `solver.registry`, and give it a place in the
layers in pyproject.toml.
"""
