"""Plumbing that knows nothing of schools' data or of tutoring, and imports no app.

Files come in through `tables`, `workbook` and `subprocesses`, and go out through `spreadsheets`.
`outbound` calls addresses that users chose, and `nesting` limits JSON. `broadcasts`, `connections`
and `shares` help with threads and sockets, and `outages` and `postgresql` with backends that fail.
Add a module here when several apps need it.
"""
