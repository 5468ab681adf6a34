"""The REST API, its keys and its webhooks.

`v1` holds the routes. Each extends `endpoint.Endpoint`, which checks the key (`keys`), enters its
school's scope and applies the Idempotency-Key (`idempotency`). `errors` gives every failure one
format, `streams` sends server-sent events, and `schema` describes it all in OpenAPI. `webhooks`
tells other programs what has happened. `views`, `forms` and `services` are the pages on which an
admin manages keys and webhooks.

See `v1` for how to add a route, and `webhooks` for how to add an event.
"""
