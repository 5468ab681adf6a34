"""What the topics' readers share. Every word of a question must be accounted for.

`pieces` parts words from maths, and `vocabulary` gives each phrase its meaning. `wording` does both
for a whole question, and a topic's subclass of `request.Request` sorts the result. `parts` splits
a question into (a), (b) and so on, and `chatter` looks for the task amid a student's talk.

A new phrase goes in its topic's vocabulary.toml. It belongs in one of the files here only if it
means the same to every topic that loads that file.
"""
