"""The signals by which the apps above the chat hear of what happens in it."""

from django.dispatch import Signal

# Each is sent inside the transaction, with the exercise locked. Arguments: question, exercise.
answer_given = Signal()  # and the answer
answer_held = Signal()
answer_failed = Signal()

# Sent before the reply to a new problem or a side question is stored, with no lock held.
# Arguments: member_id, asked. A receiver may return a `Restriction`.
problem_asked = Signal()

# The same for help with the problem in hand. Arguments: member_id.
help_asked = Signal()

# Sent inside the transaction that ends a student's wait for a reply. Arguments: question.
reply_ready = Signal()

# Sent inside the transaction that stores the caring reply, with the member locked.
# Arguments: member, disclosure, and the question or None.
distress_shown = Signal()

# Sent when that transaction has failed, with the arguments of `screening.store`.
distress_not_stored = Signal()

# A receiver returns the alert that the member's messages now join, if any. Arguments: member.
alert_sought = Signal()

# Sent inside the transaction, when a question's attempts need marking again. Arguments: question.
attempts_outdated = Signal()

# Sent inside the transaction, also after a re-mark. Arguments: progress.
progress_changed = Signal()
