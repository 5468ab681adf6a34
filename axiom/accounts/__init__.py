"""Schools, their members, API keys and the audit log, and the walls between schools.

`scope` says which school the code is working for. `tenancy` holds every query to that school, and
on PostgreSQL `row_security` has the database do so too. To store something of a school's, subclass
`tenancy.SchoolOwned` and add `row_security.ProtectRows` to its migration. A page enters the scope
through a decorator in `access`, a socket through `consumers`, and a job through `school_scope`.
"""
