"""Settings, URLs, the servers and the `axiom` command. This wires the apps, and none imports it.

`web` holds what every request passes through, `backends` the database, cache and job plumbing,
`monitoring` the logs and health checks, and `demo` the example school. To add a setting, read it in
`settings` and describe it in .env.example. To add a job, give it a queue in `CELERY_TASK_ROUTES`.
"""
