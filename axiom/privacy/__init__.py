"""Export, erasure, retention and backup of what all the other apps store.

- `inventory` lists what each table holds about a person, and `exports` follows it.
- `erasure` removes a member or a school, and `retention` removes old work. Both delete through
  `deletion`. `mentions` finds names in free text, and `vacuum` clears SQLite's files afterwards.
- `backups` saves and restores the whole database.
- `rows`, `archives` and `downloads` stream tables into ZIP files in little memory.

When you add a model to any app, give it a line in `inventory`. A test fails until you do.
"""
