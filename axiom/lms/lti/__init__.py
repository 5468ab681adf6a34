"""LTI 1.3, with a module for each of its specifications.

`tokens` verifies a launch. `registration`, `deep_linking`, `rosters` and `scores` implement Dynamic
Registration, Deep Linking, Names and Roles, and Assignment and Grade Services. `keys` signs what
Axiom sends, and `calls` makes the requests.

To add a service, describe its messages in `axiom.lms.claims`, ask for its scope in `registration`,
and call it with `calls.call_service`.
"""
