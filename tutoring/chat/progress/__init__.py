"""Works out, from stored rows, what a student may see and how far they have got. It never writes.

- `lessons` joins a solution, the student's progress and the help policy that holds.
- `turns` pairs each message with its reply, for pages, the API and exports.
- `standings` says where a student stands with a problem, from not started to solved.
- `topics` sums up a student's problems by topic.

To show something new about a reply, add a property to `Turn`. If it reads more rows, fetch them in
`lessons.load_answers`, so that a long conversation costs no more queries than a short one.
"""
