from django.dispatch import Signal

# A teacher approved, corrected or rejected an exercise's answer. Sent inside the transaction,
# with the exercise locked. Arguments: exercise, teacher, approved, note.
answer_decided = Signal()

# A teacher took such a decision back. Sent in the same way. Argument: exercise.
decision_undone = Signal()

# An entry was rewritten as another problem. Sent inside the transaction. Arguments: old, new.
entry_replaced = Signal()

# An import gave an entry the accepted answers that it lacked. Sent inside the transaction, with
# the exercise locked. Argument: exercise.
key_completed = Signal()
