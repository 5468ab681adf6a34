"""Export, erasure, retention and backup of what all the other apps store.

- `inventory` lists what each table holds about a person, and `exports` follows it.
- `erasure` removes a member or a school, and `retention` removes old work. Both delete through
  `deletion`. `mentions` finds names in free text. Afterwards `purging` clears the cache and, with
  `vacuum`, SQLite's files.
- `unused_pictures` deletes the pictures that teachers have removed.
- `backups` saves and restores the whole database.
- `rows`, `archives` and `downloads` stream tables into ZIP files in little memory.

When you add a model to any app, give it a line in `inventory`. A test fails until you do.
"""
