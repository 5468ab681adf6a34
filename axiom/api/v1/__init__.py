"""Version 1 of the API: a module for each resource, with its serializers and endpoints.

To add a route, extend `Endpoint`, set `area` to the scope that its key needs, and list it in
`urls`. An endpoint validates and responds, and leaves every write to the services of the app that
owns the data. One that takes a student's words must override `screen`. Give the route an entry in
tests/isolation, and regenerate docs/openapi.yaml.

Serializers' names and docstrings, and the docstrings of `get`, `post` and the other methods, are
published in the schema, from which other programs generate their clients.
"""
