"""Judges a message by its words: whether it needs an adult, is abusive, or is off topic.

Callers use `checks`, which runs the guards with the embedding model if it works, and `replies`.
Nothing here stores anything: `tutoring.chat.services.screening` acts on the result.

- `care` decides whether a message shows distress, from `phrases` and the `classifier`.
- `schoolwork` decides, with `vocabulary`, whether a message after an alert is only about work.
- `scope` judges what could not be answered, by its `similarity` to files of examples.
- `normalising` undoes slang and disguised spellings, and cuts a message into passages.

To notice a new kind of distress, add varied examples and their harmless look-alikes to examples/,
and run scripts/train_care.py. Do the same after changing on_topic.txt or off_topic.txt, which the
classifier also learns from. personal.txt, phrases.toml and vocabulary.toml need no training.
"""
