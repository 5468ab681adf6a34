"""Tells a school's other programs what has happened to an answer.

`notices` stores a `Notice` for each event and webhook, and `sending` delivers and retries it. To
add an event, add it to `Webhook.Event`, write a signal receiver in `notices`, and connect that in
`axiom.api.apps`.
"""
