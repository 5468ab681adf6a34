"""Turns a list of people into accounts and enrolments.

`reading` parses the file, with `packages` for a zip and `gradebooks` for rows that are not people.
`planning` works out what each row would change, `views` shows that as a preview, and `applying`
carries it out once it is confirmed. To accept another system's export, add its headings to
`reading._COLUMNS`.
"""
