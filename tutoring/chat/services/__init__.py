"""Every write to the chat's tables.

- `screening` checks a student's words for distress, before anything else sees them.
- `asking` starts conversations, and accepts and stops questions. `titles` names conversations.
- `leases` gives a question to one run at a time.
- `answers` stores the result of a run, with `coaching` for the coach's part and `traces`.
- `deliveries` gets solutions, and teachers' decisions on them, to students.
- `events` numbers what has happened, and wakes the sockets.
- `memories` stores the embeddings of a student's earlier problems.
- `searches` holds a search of the documents to the help policy.

A new service takes its locks in this order: documents, exercise, question, conversation. If it
changes what a student sees, it calls `events.record` in the same transaction. Jobs and broadcasts
leave on commit.
"""
