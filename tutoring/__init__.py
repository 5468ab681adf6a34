"""Everything between a student's message and the reply to it.

From the top layer down, as import-linter holds them:

- `assignments` sets work, and reads students' progress with it.
- `safety` alerts staff to a student in distress.
- `chat` stores conversations, and runs the agents and the coach on them.
- `agents` answer a new question, from the bank, the solver or language models.
- `coach` helps with the problem in hand.
- `guards` judge a message by its words alone.

The first three are Django apps, and the rest store nothing. To add a package, give it a line in
the layers in pyproject.toml. A lower package reaches a higher one only by a signal, or through a
callable that it was given.
"""
