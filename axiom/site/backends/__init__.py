"""What Django, Channels and Celery are given to store data and run jobs with.

One process alone uses `sqlite`, `channel_layer` and `thread_task`. With servers, Axiom uses
`postgresql`, `redis_pool`, `worker_pool` and `worker_consumer`. Both share threads through `jobs`.
Only the settings choose between them. Build a new backend on its library's public methods.
"""
