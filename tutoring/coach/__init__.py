"""The coach gives hints, marks attempts and answers follow-ups about the problem in hand.

It stores nothing. The chat calls it with the plain data in `inputs`, and saves what it decides.

- `intent` classes a message, and `moves` chooses what to do with it.
- `ladder` gives hints and steps, with `advice` on methods. `attempts` responds to working.
- `open_questions` answers a question in the student's own words.
- `remarks` is the stored form of what the coach said.
- `reveal` decides what a student may see, and `secrecy` finds a final answer in text.

To add a move, give it a `Kind` in `intent`, its phrases in intents.toml and a case in
`moves.in_lesson`. Pass any text that comes from the solution through `Lesson.tells` first.
"""
