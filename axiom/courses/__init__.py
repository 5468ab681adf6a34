"""Courses, their settings, and who is in them.

`access` says which courses a member may study, teach or administer, and the other apps start from
it. `services` holds the writes to courses and enrolments, and `invitations` those to invitations.
`rosters` imports a class list.

To add a setting, add a field to `Course` and list it in `forms.CourseForm`. An app that must react
to it listens to `signals.settings_changed`.
"""
