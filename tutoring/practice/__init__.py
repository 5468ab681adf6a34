"""Practice: a student works questions that skills write, and masters the skills.

A `Round` is one sitting, a `Task` is a question in it, stored whole, and an `Attempt` is one answer
to that. `Mastery` is how far a student has got with a skill, in whichever course they practised it.

The rules are plain functions, with no database: `tracing` weighs an answer, `planning` chooses a
round's next skill, and `curriculum` says what to learn next. docs/practice.md states them.
`services` holds the writes. Pages and the API show a task only through `reveal`.

A teacher's set has a `Slot` for each question that is answered in a box. `places` follows a
student through them, `entries` makes a question of a bank entry, and `working` spots bare answers.
`embargo` closes what would give a test away.

To start practice from elsewhere, call `services.rounds.start`. For another kind of round, add a
`Kind`, and a case to `planning.next_choice`.
"""
