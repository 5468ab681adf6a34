"""Runs the solver in worker processes, which can be killed when a question costs too much.

`pool` starts, feeds and replaces the workers, and `worker` is the program that each one runs. To
offer a new operation, list it in `worker.OPERATIONS` and give it a function in `solver.client`.
"""
