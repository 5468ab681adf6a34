"""Backs up and restores the database, in one format for SQLite and PostgreSQL.

A restore is therefore also the way to move from one to the other. `contents` defines the format,
`saving` writes it, `restoring` loads it, and `unfinished` marks the database meanwhile. A new model
needs no change here. A new type of field may need a case in `axiom.privacy.rows` and in
`restoring._value`.
"""
