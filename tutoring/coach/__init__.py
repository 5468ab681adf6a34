"""The coach gives hints, marks attempts and answers follow-ups about the problem in hand.

It stores nothing. The chat calls it with the plain data in `inputs`, and saves its `decisions`.

- `tokens` tells words from maths, `classifier` classes the words, and `intent` puts both together.
- `moves` chooses what to do with a message.
- `ladder` gives hints and steps, with `advice` on methods.
- `working` sends maths to the marker, `attempts` responds to the mark, and `methods` marks words.
- `pieces` takes a figure, a sum or a unit that comes by itself.
- `asides` answers a sum on the way, and `open_questions` a question in the student's own words.
- `skills` gives lessons, and questions at other levels.
- `remarks` is the stored form of what the coach said.
- `reveal` decides what a student may see, and `secrecy` finds a final answer in text.

To add a kind of message, give it a `Kind`, a file in examples/ and a case in `moves`, and run
scripts/train_coach.py. Pass any text that comes from the solution through `Lesson.tells` first.
"""
