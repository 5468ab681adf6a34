"""The Django app that stores conversations, and runs the agents and the coach on them.

A message is posted to `views`, which has `services.asking` store it and queue one of the `tasks`.
That job calls `answering`, which runs the graph and has `services` store the result with its
events. The events wake the page's socket, which renders the reply through `progress`.

Each room imports only from those after it: `views`, `tasks`, `answering`, `services`, `progress`,
`access`, `models`. The one exception is that a service may queue a task.

To add something that a student can do, write a service for the change and a short view that finds
its rows through `access`. Apps above this one listen to `signals`.
"""
