"""What a request or a socket passes through before it reaches an app.

`server` and `bodies` extend Daphne, `pages` and `sockets` are the two ASGI applications, and the
rest is middleware. To limit an action, add a `Rate` to `rates`. To add an app's sockets, list its
routes in `sockets`.
"""
