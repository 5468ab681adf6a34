"""Safety alerts: takes a student's words to the staff whom the school names, until one responds.

`middleware` screens what is typed on any page. Screening then sends a signal, and `services` raises
the alert or adds to it. `mail` says who is mailed and when, and is run by both `mail_thread` and
`tasks`. `live` wakes open pages, `cards` builds the Alerts page, `access` says who may read it, and
`warnings` tells admins where the cover falls short. `unstored` acts while the database cannot, and
keeps the words in `spool`.

A new view that takes a student's own words must be listed in `middleware.FIELDS`, and given a path
in tests/safety/test_paths.py.
"""
