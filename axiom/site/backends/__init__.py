"""What Django, Channels and Celery are given to store data and run jobs with.

One process alone uses `sqlite`, `channel_layer` and `thread_task`. With servers, Axiom uses
`postgresql`, `redis_cache`, `redis_layer`, `worker_pool` and `worker_consumer`, and goes back to
its own memory and threads while `redis_server` finds Redis away. Both share threads through `jobs`.
Build a new backend on its library's public methods.
"""
