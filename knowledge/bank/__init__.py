"""Each course's problems, and the history of their solutions.

Every problem that is asked in a course is an `Exercise`. It becomes a bank entry when a teacher
writes, imports or decides on it. A `Solution` is never edited: a correction adds a version, and a
teacher's decision adds an `Endorsement`.

- `services` holds the writes, and `access` says who may see an entry.
- `finding` matches a question to entries. `importing` and `exporting` read and write files.
- `answer_keys` checks a teacher's answer with the solver, and `writing` converts a solution to and
  from the text that a teacher edits.
- `variants` gives each student their own numbers, and `pictures` puts a picture in a text.
- `admin` holds the teacher's pages. `templatetags` and `drawing` render maths and graphs.

A new write goes in `services`, and locks the exercise before it changes its solution. Apps above
this one learn of a change through `signals`.
"""
